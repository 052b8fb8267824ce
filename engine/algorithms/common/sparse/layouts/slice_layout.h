#pragma once

#include "algorithms/common/sparse/layouts/chunks.h"

#include <limits>
#include <vector>

namespace speedlab {

/// How a matrix is to be cut. The defaults give plain sliced ELLPACK (SELL). A segment is a row, or its
/// entries in one panel.
struct Slicing {
    /// The lanes of a slice.
    std::size_t height;
    /// The columns of a panel, at most 65536; 0 for no panels.
    std::size_t panelWidth = 0;
    /// A longer segment is spread over all lanes of slices of its own.
    std::size_t longestSegment = std::numeric_limits<std::int32_t>::max();
    /// Such a segment is folded if it has at most this many entries: it is one slice, whose lanes share their
    /// target. A longer one is split into partial sums.
    std::size_t longestFolded = 0;
    /// Where that saves padding, segments are sorted by length among this many rows; 0 for never.
    std::size_t sortedRows = 0;
    bool deepFirst = false;
    bool allowsNarrow = false;
    /// About how many bundles are wanted.
    std::size_t bundles = 1;
};

std::size_t longestRowOf(const SparseMatrix& a);

/// Whether slices of the rows as they come have little padding and no long segment.
bool suitsItsOrder(const SparseMatrix& a, const Slicing& slicing);

/// Which entries go to which lane of which slice. Blocks of rows are laid out in parallel.
class SliceLayout {
public:
    using Index = std::int32_t;

    /// What a lane sums: `length` entries of the CSR matrix, from `first` on.
    struct Segment {
        Index first;
        Index length;
        Index target;
    };

    struct Slice {
        /// Its lanes are those from `firstLane` on, of that block.
        Index block;
        Index firstLane;
        Index layers;
        /// Between the entries of a lane.
        Index stride;
        Index leastColumn;
        Index mostColumn;
    };

    /// Throws Unsupported for more partial sums than a kernel can count.
    SliceLayout(const SparseMatrix& a, const Slicing& slicing);

    std::span<const Segment> lanesOf(const Slice& slice) const {
        return std::span(blocks_[slice.block].lanes).subspan(slice.firstLane, slicing_.height);
    }

    /// 0 if the rows are whole.
    std::size_t panels;
    /// Whether lane i is row i.
    bool inOrder;
    std::vector<Slice> slices;
    /// In slices.
    std::vector<std::size_t> panelEnds;
    /// Their partial sums come after a vector for each panel and a place for idle lanes.
    LongSegments longSegments;

private:
    /// Consecutive rows within one panel.
    struct Block {
        std::vector<Segment> lanes;
        std::vector<Slice> slices;
        /// Those that are still to be split, since their partial sums are numbered across the blocks.
        std::vector<Segment> tooLong;
    };

    void layOutRows(std::size_t first, std::size_t last);
    void addShort(std::size_t block, std::vector<Segment>& segments);
    /// One slice of those entries. Lane i has the target `target + i * targetStep`.
    void addSpread(std::size_t block, const Segment& segment, Index targetStep);
    void addSplit(std::size_t block, const Segment& segment);
    /// Makes a slice of the block's last lanes.
    void closeSlice(std::size_t block, Index stride);
    void collectPanel(std::size_t panel);

    SparseMatrix a_;
    Slicing slicing_;
    std::size_t blockRows_;
    std::size_t blocksInPanel_;
    /// The target of lanes without a segment.
    Index idle_;
    std::vector<Block> blocks_;
};

} // namespace speedlab
