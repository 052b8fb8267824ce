#pragma once

#include "algorithms/common/sparse/layouts/slice_layout.h"

namespace speedlab {

/// A sparse matrix as kernels/spmv/tuned.cl describes it. Its large arrays are written in parallel, to where
/// the caller wants them.
class SlicedMatrix {
public:
    /// Throws Unsupported if the padding makes it too large.
    SlicedMatrix(const SparseMatrix& a, const Slicing& slicing);

    std::size_t slices() const { return bases.size(); }
    std::size_t paddedEntries() const { return starts.back() * height_; }
    std::size_t columnBytes() const { return paddedEntries() * (narrow ? 2 : 4); }
    std::size_t valueBytes() const { return paddedEntries() * bytesOf(a_.values.precision()); }
    std::size_t targetBytes() const { return slices() * height_ * 4; }

    /// `targets` may be null.
    void fill(std::byte* columns, std::byte* values, std::byte* targets = nullptr) const;

    SliceLayout layout;
    /// Whether the columns are 16-bit numbers, and not 32-bit ones.
    bool narrow;
    std::vector<std::int32_t> starts{0};
    std::vector<std::int32_t> bases;
    /// Runs of slices of about equal work, each within one panel.
    std::vector<std::int32_t> bundles{0};

private:
    /// Storing a slice's sums costs about as much as two of its layers.
    std::size_t workBefore(std::size_t slice) const { return starts[slice] + 2 * slice; }
    void makeBundles(std::size_t wanted);
    template <typename Column, typename T>
    void fillSlice(std::size_t index, Column* columns, T* values) const;

    SparseMatrix a_;
    std::size_t height_;
};

} // namespace speedlab
