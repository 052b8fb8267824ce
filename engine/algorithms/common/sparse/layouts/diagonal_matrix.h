#pragma once

#include "core/data.h"

#include <optional>
#include <vector>

namespace speedlab {

/// A matrix by its diagonals (DIA), as kernels/spmv/products.cl describes it.
class DiagonalMatrix {
public:
    /// Nothing if it has entries on more than `most` diagonals.
    static std::optional<DiagonalMatrix> of(const SparseMatrix& a, std::size_t most);

    std::size_t valueBytes() const {
        return pitch() * (offsets.size() - mirrored) * bytesOf(a_.values.precision());
    }
    /// Writes the values, in parallel.
    void fill(std::byte* values) const;

    /// Of each diagonal, column − row. They rise.
    std::vector<std::int32_t> offsets;
    /// Those below the main one, if the matrix is exactly symmetric; else 0.
    std::size_t mirrored = 0;

private:
    explicit DiagonalMatrix(SparseMatrix a) : a_(std::move(a)) {}

    /// With a little more than the rows, the diagonals do not meet in the same sets of the cache.
    std::size_t pitch() const { return (a_.rows + 63) / 64 * 64 + 32; }
    template <typename T>
    void fillRows(std::size_t first, std::size_t last, T* values) const;

    SparseMatrix a_;
};

} // namespace speedlab
