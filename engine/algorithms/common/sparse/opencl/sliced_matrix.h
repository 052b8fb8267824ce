#pragma once

#include "algorithms/common/sparse/opencl/chunks.h"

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
    /// A longer segment is split among all lanes of slices of its own.
    std::size_t longestSegment = std::numeric_limits<std::int32_t>::max();
    /// Where that saves padding, segments are sorted by length among this many rows; 0 for never.
    std::size_t sortedRows = 0;
    bool allowsNarrow = false;
    /// About how many bundles are wanted.
    std::size_t bundles = 1;
};

/// Whether slices of the rows as they come have little padding and no long segment.
bool suitsItsOrder(const SparseMatrix& a, const Slicing& slicing);

/// A sparse matrix as kernels/spmv/tuned.cl describes it.
struct SlicedMatrix {
    /// Throws Unsupported if the padding makes it too large.
    SlicedMatrix(const SparseMatrix& a, const Slicing& slicing);

    std::size_t slices() const { return bases.size(); }

    /// 0 if the rows are whole.
    std::size_t panels = 0;
    /// Whether lane i is row i.
    bool inOrder = false;
    /// Whether `columns` holds 16-bit numbers, and not 32-bit ones.
    bool narrow = false;

    /// Runs of slices of about equal work, each within one panel.
    std::vector<std::int32_t> bundles;
    Array<std::int32_t> starts;
    Array<std::int32_t> bases;
    Array<std::int32_t> targets;
    Memory columns;
    Numbers values;
    /// Their partial sums come after a vector for each panel and a place for idle lanes.
    LongSegments longSegments;
};

} // namespace speedlab
