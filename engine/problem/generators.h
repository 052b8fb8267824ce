#pragma once

#include "core/data.h"

/// Seeded matrices with a structure. Each row has a random stream of its own, so the number of threads that
/// make them changes nothing. All throw TooLarge before they allocate.
namespace speedlab {

/// A generated system's diagonal is this many times the rest of its row, or 1 where there is no rest.
constexpr double diagonalWeight = 1.1;

/// Dense, uniform in [0, 1) off the diagonal.
Matrix dominantMatrix(std::size_t n, Precision precision, std::uint64_t seed);

/// `perRow` uniformly placed entries a row, on average, uniform in [−1, 1).
SparseMatrix randomSparse(Shape shape, double perRow, Precision precision, std::uint64_t seed);
/// Row lengths of min(columns / 10, ⌊3 u^(−1/1.3)⌋) for u uniform in (0, 1], and at least 1.
SparseMatrix powerLawSparse(Shape shape, Precision precision, std::uint64_t seed);
/// Symmetric and positive definite: about `perRow` entries a row in [0, 1), and a dominant diagonal.
SparseMatrix dominantSparse(std::size_t n, double perRow, Precision precision, std::uint64_t seed);
/// The 5-point stencil on the square grid whose number of points is nearest to n.
SparseMatrix poissonSparse(std::size_t n, Precision precision);

} // namespace speedlab
