#include "algorithms/common/sparse/opencl/sliced_matrix.h"

#include "backends/opencl/runtime/cl_device.h"
#include "core/limits.h"
#include "core/system/machine.h"
#include "problem/parallel.h"

#include <algorithm>
#include <numeric>

namespace speedlab {
namespace {

using Index = std::int32_t;

/// Throws Unsupported for what a kernel cannot count.
Index indexOf(std::size_t count) {
    if (count > maxMatrixCount) {
        throw Unsupported("too large: in slices, the matrix has more than {} partial sums", maxMatrixCount);
    }
    return static_cast<Index>(count);
}

/// What a lane sums: `length` entries of the CSR matrix, from `first` on.
struct Segment {
    Index first;
    Index length;
    Index target;
};

struct Slice {
    std::size_t firstLane;
    Index layers;
    /// Between the entries of a lane.
    Index stride;
    Index base;
};

/// Decides which entries go to which lane of which slice.
class Layout {
public:
    Layout(const SparseMatrix& a, const Slicing& slicing, std::size_t panels)
        : a_(a), slicing_(slicing), height_(slicing.height), idle_(~indexOf(panels * a.rows)) {
        longSegments.starts.push_back(~idle_ + 1);
        // Sorting has its price, since each lane must then look up its row.
        inOrder = panels == 0 && (slicing.sortedRows == 0 || suitsItsOrder(a, slicing));
        std::vector<Index> next(a.rowStarts.begin(), a.rowStarts.end());
        for (std::size_t panel = 0; panel < std::max<std::size_t>(panels, 1); ++panel) {
            addPanel(panel, next);
        }
        indexOf(lanes.size());
    }

    bool inOrder = false;
    std::vector<Segment> lanes;
    std::vector<Slice> slices;
    /// In slices.
    std::vector<std::size_t> panelEnds;
    LongSegments longSegments;

private:
    /// `next` has each row's first entry that is in no slice yet.
    void addPanel(std::size_t panel, std::vector<Index>& next) {
        const std::size_t width = slicing_.panelWidth;
        const std::size_t endColumn = width == 0 ? a_.columns : (panel + 1) * width;
        const auto base = static_cast<Index>(panel * width);
        const std::size_t firstSlice = slices.size();
        std::vector<Segment> segments;
        for (std::size_t row = 0; row < a_.rows; ++row) {
            Segment segment{next[row], 0, static_cast<Index>(width == 0 ? row : ~(panel * a_.rows + row))};
            while (next[row] < a_.rowStarts[row + 1] &&
                   std::cmp_less(a_.columnIndices[next[row]], endColumn)) {
                ++next[row];
            }
            segment.length = next[row] - segment.first;
            if (std::cmp_greater(segment.length, slicing_.longestSegment)) {
                addLong(segment, base);
            } else if (segment.length != 0 || width == 0) {
                segments.push_back(segment);
            }
            if (segments.size() == std::max(roundedUp(slicing_.sortedRows, height_), height_) ||
                row + 1 == a_.rows) {
                addShort(segments, base);
                segments.clear();
            }
        }
        // Deep slices go first, since one that began late would keep the device waiting. The others stay in
        // order, for locality.
        if (!inOrder) {
            constexpr Index shallow = 24;
            std::ranges::stable_sort(
                std::span(slices).subspan(firstSlice), std::greater{},
                [](const Slice& slice) { return std::max(slice.layers, Index{shallow}); });
        }
        panelEnds.push_back(slices.size());
    }

    void addShort(std::vector<Segment>& segments, Index base) {
        if (!inOrder) {
            std::ranges::stable_sort(segments, std::greater{}, &Segment::length);
        }
        segments.resize(roundedUp(segments.size(), height_), {0, 0, idle_});
        for (std::size_t top = 0; top < segments.size(); top += height_) {
            const Segment longest =
                std::ranges::max(std::span(segments).subspan(top, height_), {}, &Segment::length);
            slices.push_back({lanes.size() + top, longest.length, 1, base});
        }
        lanes.insert(lanes.end(), segments.begin(), segments.end());
    }

    void addLong(const Segment& segment, Index base) {
        const std::size_t length = segment.length;
        const std::size_t step =
            dividedUp(length, height_ * dividedUp(length, height_ * slicing_.longestSegment));
        std::size_t partial = longSegments.starts.back();
        for (std::size_t done = 0; done < length; done += step * height_) {
            const std::size_t count = std::min(step * height_, length - done);
            slices.push_back({lanes.size(), indexOf(dividedUp(count, height_)), indexOf(height_), base});
            for (std::size_t lane = 0; lane < height_; ++lane) {
                lanes.push_back({static_cast<Index>(segment.first + done + lane),
                                 indexOf((count + height_ - 1 - lane) / height_), ~indexOf(partial++)});
            }
        }
        longSegments.starts.push_back(indexOf(partial));
        longSegments.targets.push_back(segment.target);
    }

    const SparseMatrix& a_;
    const Slicing& slicing_;
    std::size_t height_;
    /// The target of lanes without a segment.
    Index idle_;
};

/// Gives each slice its least column as its base, if then all columns fit in 16 bits.
bool narrowed(Layout& layout, const SparseMatrix& a, std::size_t height) {
    std::vector<Slice> slices = layout.slices;
    for (Slice& slice : slices) {
        auto least = static_cast<Index>(a.columns - 1);
        Index most = 0;
        for (const Segment& segment : std::span(layout.lanes).subspan(slice.firstLane, height)) {
            if (segment.length != 0) {
                least = std::min(least, a.columnIndices[segment.first]);
                most = std::max(most, a.columnIndices[segment.first + (segment.length - 1) * slice.stride]);
            }
        }
        if (most - least > std::numeric_limits<std::uint16_t>::max()) {
            return false;
        }
        slice.base = least;
    }
    layout.slices = std::move(slices);
    return true;
}

std::vector<Index> bundlesOf(const Layout& layout, const Array<Index>& starts, std::size_t wanted) {
    // Storing a slice's sums costs about as much as two of its layers.
    const auto workBefore = [&starts](std::size_t slice) { return starts[slice] + 2 * slice; };
    const std::size_t total = std::max<std::size_t>(workBefore(layout.slices.size()), 1);
    std::vector<Index> bundles{0};
    std::size_t slice = 0;
    for (const std::size_t end : layout.panelEnds) {
        const std::size_t before = workBefore(slice);
        const std::size_t work = workBefore(end) - before;
        const std::size_t count = std::max<std::size_t>(wanted * work / total, 1);
        for (std::size_t bundle = 1; slice < end; ++bundle) {
            do {
                ++slice;
            } while (slice < end && workBefore(slice) < before + work * bundle / count);
            bundles.push_back(static_cast<Index>(slice));
        }
    }
    return bundles;
}

template <typename Column, typename T>
void fill(const SlicedMatrix& sliced, const Layout& layout, const SparseMatrix& a, std::size_t height) {
    const std::span<T> from = a.values.as<T>();
    const std::span<T> values = sliced.values.as<T>();
    const Array<Column> columns(sliced.columns);
    inParallel(sliced.slices(), 1 + values.size() / sliced.slices(),
               [&](std::size_t first, std::size_t last) {
                   for (std::size_t lane = first * height; lane < last * height; ++lane) {
                       const Slice& slice = layout.slices[lane / height];
                       const Segment& segment = layout.lanes[slice.firstLane + lane % height];
                       sliced.targets[lane] = segment.target;
                       std::size_t to = sliced.starts[lane / height] * height + lane % height;
                       for (Index layer = 0; layer < segment.length; ++layer, to += height) {
                           const Index entry = segment.first + layer * slice.stride;
                           columns[to] = static_cast<Column>(a.columnIndices[entry] - slice.base);
                           values[to] = from[entry];
                       }
                   }
               });
}

} // namespace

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

SlicedMatrix::SlicedMatrix(const SparseMatrix& a, const Slicing& slicing)
    : panels(slicing.panelWidth == 0 ? 0 : dividedUp(a.columns, slicing.panelWidth)) {
    Layout layout(a, slicing, panels);
    inOrder = layout.inOrder;
    narrow = panels != 0 || (slicing.allowsNarrow && narrowed(layout, a, slicing.height));
    longSegments = layout.longSegments;

    bases = Array<Index>(layout.slices.size());
    starts = Array<Index>(slices() + 1);
    for (std::size_t slice = 0; slice < slices(); ++slice) {
        bases[slice] = layout.slices[slice].base;
        starts[slice + 1] = starts[slice] + layout.slices[slice].layers;
    }
    bundles = bundlesOf(layout, starts, slicing.bundles);

    const std::size_t padded = starts[slices()] * slicing.height;
    if (padded * (bytesOf(a.values.precision()) + sizeof(Index)) > machine::memoryBytes() / 3) {
        throw Unsupported("too large for the machine's memory: padding turns {} entries into {}", a.entries(),
                          padded);
    }
    targets = Array<Index>(layout.lanes.size());
    columns = Memory(padded * (narrow ? sizeof(std::uint16_t) : sizeof(Index)));
    values = Numbers(a.values.precision(), padded);
    withReal(values.precision(), [&]<typename T>(T) {
        (narrow ? fill<std::uint16_t, T> : fill<Index, T>)(*this, layout, a, slicing.height);
    });
}

} // namespace speedlab
