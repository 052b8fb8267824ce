#pragma once

#include "core/data.h"

#include <optional>
#include <span>
#include <vector>

namespace speedlab {

/// An entry of a sparse matrix; the indices count from 0.
struct Triplet {
    std::int32_t row = 0;
    std::int32_t column = 0;
    double value = 0;
};

enum class Symmetry { General, Symmetric, Skew };

/// Throws an InputError if the symmetry needs a square, and this is none.
void requireShapeFits(Symmetry symmetry, Shape shape);
/// The value across the diagonal. Throws an InputError if a skew-symmetric matrix cannot have this one.
double mirrorOf(double value, Symmetry symmetry, bool onDiagonal);

/// Gathers a file's entries, and adds the triangle that its symmetry leaves out.
class MirroredTriplets {
public:
    MirroredTriplets(Symmetry symmetry, std::size_t stored);

    /// Throws an InputError if the entry contradicts the symmetry.
    void add(const Triplet& entry);
    /// Throws an InputError if they are over the limits.
    std::vector<Triplet> take(Shape shape);

private:
    Symmetry symmetry_;
    std::vector<Triplet> entries_;
    std::optional<bool> storesLower_;
};

/// Compresses entries that come in any order. Those in one place are summed in that order, and zeros are
/// kept. Throws an InputError if a sum overflows.
SparseMatrix assemble(Shape shape, std::span<const Triplet> entries);

} // namespace speedlab
