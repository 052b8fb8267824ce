#include "algorithms/common/sparse/layouts/slice_layout.h"

#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "core/limits.h"
#include "problem/parallel.h"

#include <algorithm>
#include <numeric>

namespace speedlab {
namespace {

/// Throws Unsupported for what a kernel cannot count.
SliceLayout::Index indexOf(std::size_t count) {
    if (count > maxMatrixCount) {
        throw Unsupported("too large: in slices, the matrix has more than {} partial sums", maxMatrixCount);
    }
    return static_cast<SliceLayout::Index>(count);
}

/// A stable counting sort, the longest first.
void sortByLength(std::vector<SliceLayout::Segment>& segments) {
    const auto longest = std::ranges::max(segments, {}, &SliceLayout::Segment::length).length;
    std::vector<std::uint32_t> places(longest + 2);
    for (const SliceLayout::Segment& segment : segments) {
        ++places[longest - segment.length + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<SliceLayout::Segment> sorted(segments.size());
    for (const SliceLayout::Segment& segment : segments) {
        sorted[places[longest - segment.length]++] = segment;
    }
    segments = std::move(sorted);
}

} // namespace

std::size_t longestRowOf(const SparseMatrix& a) {
    std::int32_t longest = 0;
    for (std::size_t row = 0; row < a.rows; ++row) {
        longest = std::max(longest, a.rowStarts[row + 1] - a.rowStarts[row]);
    }
    return longest;
}

bool suitsItsOrder(const SparseMatrix& a, const Slicing& slicing) {
    std::size_t padded = 0;
    for (std::size_t top = 0; top < a.rows; top += slicing.height) {
        const std::size_t end = std::min(top + slicing.height, a.rows);
        std::size_t longest = 0;
        for (std::size_t row = top; row < end; ++row) {
            longest = std::max<std::size_t>(longest, a.rowStarts[row + 1] - a.rowStarts[row]);
        }
        if (longest > slicing.longestSegment) {
            return false;
        }
        padded += longest * (end - top);
    }
    return padded <= a.entries() + a.entries() / 32 + a.rows;
}

SliceLayout::SliceLayout(const SparseMatrix& a, const Slicing& slicing)
    : panels(slicing.panelWidth == 0 ? 0 : dividedUp(a.columns, slicing.panelWidth)),
      // Sorting has its price, since each lane must then look up its row.
      inOrder(panels == 0 && (slicing.sortedRows == 0 || suitsItsOrder(a, slicing))), a_(a),
      slicing_(slicing), blockRows_(roundedUp(inOrder ? 2048 : slicing.sortedRows, slicing.height)),
      blocksInPanel_(dividedUp(a.rows, blockRows_)), idle_(~indexOf(panels * a.rows)),
      blocks_(blocksInPanel_ * std::max<std::size_t>(panels, 1)) {
    constexpr std::size_t costOfASegment = 4;
    inParallel(blocksInPanel_, costOfASegment * blockRows_ * (panels + 1),
               [this](std::size_t first, std::size_t last) {
                   for (std::size_t top = first * blockRows_; top < last * blockRows_; top += blockRows_) {
                       layOutRows(top, std::min(top + blockRows_, a_.rows));
                   }
               });
    longSegments.starts.push_back(~idle_ + 1);
    for (std::size_t panel = 0; panel < std::max<std::size_t>(panels, 1); ++panel) {
        collectPanel(panel);
    }
    indexOf(slices.size() * slicing.height);
}

void SliceLayout::layOutRows(std::size_t first, std::size_t last) {
    const Index* columns = a_.columnIndices.data();
    // Each row's first entry that is in no slice yet.
    std::vector<Index> next(a_.rowStarts.data() + first, a_.rowStarts.data() + last);
    std::vector<Segment> segments;
    for (std::size_t panel = 0; panel < std::max<std::size_t>(panels, 1); ++panel) {
        const std::size_t block = panel * blocksInPanel_ + first / blockRows_;
        const auto isInPanel = [end = (panel + 1) * slicing_.panelWidth](std::size_t at) { return at < end; };
        segments.clear();
        for (std::size_t row = first; row < last; ++row) {
            const Index* begin = columns + next[row - first];
            const Index* end = columns + a_.rowStarts[row + 1];
            end = panel + 1 < panels ? std::find_if_not(begin, end, isInPanel) : end;
            const Segment segment{next[row - first], static_cast<Index>(end - begin),
                                  static_cast<Index>(panels == 0 ? row : ~(panel * a_.rows + row))};
            next[row - first] += segment.length;
            if (std::cmp_less_equal(segment.length, slicing_.longestSegment)) {
                segments.insert(segments.end(), segment.length != 0 || panels == 0 ? 1 : 0, segment);
            } else if (std::cmp_less_equal(segment.length, slicing_.longestFolded)) {
                addSpread(block, segment, 0);
            } else {
                blocks_[block].tooLong.push_back(segment);
            }
        }
        addShort(block, segments);
    }
}

void SliceLayout::addShort(std::size_t block, std::vector<Segment>& segments) {
    if (!inOrder && !segments.empty()) {
        sortByLength(segments);
    }
    segments.resize(roundedUp(segments.size(), slicing_.height), {0, 0, idle_});
    std::vector<Segment>& lanes = blocks_[block].lanes;
    lanes.reserve(lanes.size() + segments.size());
    for (std::size_t top = 0; top < segments.size(); top += slicing_.height) {
        lanes.insert(lanes.end(), segments.data() + top, segments.data() + top + slicing_.height);
        closeSlice(block, 1);
    }
}

void SliceLayout::addSpread(std::size_t block, const Segment& segment, Index targetStep) {
    const auto height = static_cast<Index>(slicing_.height);
    for (Index lane = 0; lane < height; ++lane) {
        blocks_[block].lanes.push_back({segment.first + lane, (segment.length + height - 1 - lane) / height,
                                        segment.target + lane * targetStep});
    }
    closeSlice(block, height);
}

void SliceLayout::addSplit(std::size_t block, const Segment& segment) {
    const std::size_t height = slicing_.height;
    const std::size_t length = segment.length;
    const std::size_t piece = roundedUp(
        dividedUp(length,
                  dividedUp(length, std::max(height * slicing_.longestSegment, slicing_.longestFolded))),
        height);
    std::size_t partial = longSegments.starts.back();
    for (std::size_t done = 0; done < length; done += piece, partial += height) {
        addSpread(block,
                  {indexOf(segment.first + done), indexOf(std::min(piece, length - done)), ~indexOf(partial)},
                  -1);
    }
    longSegments.starts.push_back(indexOf(partial));
    longSegments.targets.push_back(segment.target);
}

void SliceLayout::closeSlice(std::size_t block, Index stride) {
    Slice slice{.block = static_cast<Index>(block),
                .firstLane = indexOf(blocks_[block].lanes.size() - slicing_.height),
                .layers = 0,
                .stride = stride,
                .leastColumn = static_cast<Index>(a_.columns - 1),
                .mostColumn = 0};
    for (const Segment& lane : lanesOf(slice)) {
        slice.layers = std::max(slice.layers, lane.length);
        if (lane.length != 0 && panels == 0) {
            slice.leastColumn = std::min(slice.leastColumn, a_.columnIndices[lane.first]);
            slice.mostColumn =
                std::max(slice.mostColumn, a_.columnIndices[lane.first + (lane.length - 1) * stride]);
        }
    }
    if (panels != 0) {
        slice.leastColumn = static_cast<Index>(block / blocksInPanel_ * slicing_.panelWidth);
        slice.mostColumn =
            static_cast<Index>(std::min(slice.leastColumn + slicing_.panelWidth, a_.columns) - 1);
    }
    blocks_[block].slices.push_back(slice);
}

void SliceLayout::collectPanel(std::size_t panel) {
    const std::size_t firstSlice = slices.size();
    for (std::size_t block = panel * blocksInPanel_; block < (panel + 1) * blocksInPanel_; ++block) {
        for (const Segment& segment : blocks_[block].tooLong) {
            addSplit(block, segment);
        }
        slices.insert(slices.end(), blocks_[block].slices.begin(), blocks_[block].slices.end());
    }
    // A GPU takes the deep slices first, since one that began late would keep it waiting. The others stay in
    // order, for locality.
    if (!inOrder && slicing_.deepFirst) {
        constexpr Index shallow = 24;
        std::ranges::stable_sort(std::span(slices).subspan(firstSlice), std::greater{},
                                 [](const Slice& slice) { return std::max(slice.layers, Index{shallow}); });
    }
    panelEnds.push_back(slices.size());
}

} // namespace speedlab
