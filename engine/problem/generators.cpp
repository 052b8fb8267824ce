#include "problem/generators.h"

#include "core/limits.h"
#include "problem/parallel.h"
#include "problem/random.h"

#include <algorithm>
#include <numeric>

namespace speedlab {
namespace {

/// Numbered above the random streams of a task's other operands, so that none is used twice.
Random streamOfRow(std::uint64_t seed, std::size_t row) {
    return {seed, (std::uint64_t{1} << 32) + row};
}

double dominating(double rest) {
    return rest == 0 ? 1 : diagonalWeight * rest;
}

/// A CSR matrix with rows of those lengths, whose entries are yet to be filled.
SparseMatrix withRows(Shape shape, Precision precision,
                      const std::function<std::size_t(std::size_t)>& lengthOf) {
    requireSparseWithinLimits(shape.rows, shape.columns, 0);
    Array<std::int32_t> starts(shape.rows + 1);
    std::size_t entries = 0;
    for (std::size_t row = 0; row < shape.rows; ++row) {
        entries += lengthOf(row);
        starts[row + 1] = static_cast<std::int32_t>(entries);
    }
    requireSparseWithinLimits(shape.rows, shape.columns, entries);
    return {shape.rows, shape.columns, starts, Array<std::int32_t>(entries), Numbers(precision, entries)};
}

/// Fills `chosen` with distinct numbers below `bound`, ascending. Every such set is equally likely.
void choose(std::span<std::int32_t> chosen, std::size_t bound, Random& random) {
    auto next = chosen.begin();
    if (chosen.size() > bound / 8) {
        for (std::size_t candidate = 0; next != chosen.end(); ++candidate) {
            if (std::cmp_less(random.below(bound - candidate), chosen.end() - next)) {
                *next++ = static_cast<std::int32_t>(candidate);
            }
        }
    }
    while (next != chosen.end()) {
        std::generate(next, chosen.end(), [&] { return static_cast<std::int32_t>(random.below(bound)); });
        std::ranges::sort(chosen);
        next = std::unique(chosen.begin(), chosen.end());
    }
}

enum class Part { Whole, BelowDiagonal };

/// Places each row's entries uniformly in that part of it, with values in [low, 1).
SparseMatrix scattered(SparseMatrix matrix, Part part, double low, std::uint64_t seed) {
    constexpr std::size_t costOfAnEntry = 8;
    withReal(matrix.values.precision(), [&]<typename T>(T) {
        const std::span<T> values = matrix.values.as<T>();
        inParallel(matrix.rows, 1 + costOfAnEntry * matrix.entries() / matrix.rows,
                   [&](std::size_t first, std::size_t last) {
                       for (std::size_t row = first; row < last; ++row) {
                           Random random = streamOfRow(seed, row);
                           const auto begin = matrix.rowStarts[row];
                           const auto end = matrix.rowStarts[row + 1];
                           choose({matrix.columnIndices.data() + begin, matrix.columnIndices.data() + end},
                                  part == Part::Whole ? matrix.columns : row, random);
                           std::generate(values.begin() + begin, values.begin() + end,
                                         [&] { return static_cast<T>(low + (1 - low) * random.unit()); });
                       }
                   });
    });
    return matrix;
}

/// Stochastic rounding: up or down by chance, so that the mean is kept.
std::size_t rounded(double count, Random& random) {
    return static_cast<std::size_t>(count + random.unit());
}

/// L + Lᵀ with a dominant diagonal, for L below the diagonal.
template <typename T>
SparseMatrix mirrored(const SparseMatrix& lower) {
    const std::size_t n = lower.rows;
    std::vector<std::size_t> above(n);
    for (const std::int32_t column : lower.columnIndices) {
        ++above[column];
    }
    SparseMatrix matrix = withRows({n, n}, precisionOf<T>, [&](std::size_t row) {
        return lower.rowStarts[row + 1] - lower.rowStarts[row] + 1 + above[row];
    });
    const std::span<T> from = lower.values.as<T>();
    const std::span<T> values = matrix.values.as<T>();
    std::vector<std::int32_t> next(matrix.rowStarts.begin(), matrix.rowStarts.end());
    std::vector<double> rests(n);
    const auto append = [&](std::size_t row, std::size_t column, T value) {
        matrix.columnIndices[next[row]] = static_cast<std::int32_t>(column);
        values[next[row]++] = value;
        rests[row] += value;
    };
    for (std::size_t row = 0; row < n; ++row) {
        for (auto entry = lower.rowStarts[row]; entry < lower.rowStarts[row + 1]; ++entry) {
            const std::size_t other = lower.columnIndices[entry];
            append(row, other, from[entry]);
            append(other, row, from[entry]);
        }
        append(row, row, 0);
    }
    for (std::size_t row = 0; row < n; ++row) {
        values[matrix.rowStarts[row + 1] - above[row] - 1] = static_cast<T>(dominating(rests[row]));
    }
    return matrix;
}

} // namespace

Matrix dominantMatrix(std::size_t n, Precision precision, std::uint64_t seed) {
    requireDenseWithinLimits(n, n, precision);
    Matrix matrix(n, n, precision);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                Random random = streamOfRow(seed, i);
                const std::span<T> row = matrix.values.as<T>().subspan(i * n, n);
                std::ranges::generate(row, [&] { return static_cast<T>(random.unit()); });
                row[i] = 0;
                row[i] = static_cast<T>(dominating(std::accumulate(row.begin(), row.end(), 0.0)));
            }
        });
    });
    return matrix;
}

SparseMatrix randomSparse(Shape shape, double perRow, Precision precision, std::uint64_t seed) {
    Random random(seed, 0);
    const auto lengthOf = [&](std::size_t) { return std::min(rounded(perRow, random), shape.columns); };
    return scattered(withRows(shape, precision, lengthOf), Part::Whole, -1, seed);
}

SparseMatrix powerLawSparse(Shape shape, Precision precision, std::uint64_t seed) {
    Random random(seed, 0);
    const std::size_t longest = std::max<std::size_t>(shape.columns / 10, 1);
    const auto lengthOf = [&](std::size_t) {
        return std::min(static_cast<std::size_t>(3 * std::pow(1 - random.unit(), -1 / 1.3)), longest);
    };
    return scattered(withRows(shape, precision, lengthOf), Part::Whole, -1, seed);
}

SparseMatrix dominantSparse(std::size_t n, double perRow, Precision precision, std::uint64_t seed) {
    Random random(seed, 0);
    const double density = perRow / static_cast<double>(n);
    const auto lengthOf = [&](std::size_t row) {
        return std::min(rounded(density * static_cast<double>(row), random), row);
    };
    const SparseMatrix lower = scattered(withRows({n, n}, precision, lengthOf), Part::BelowDiagonal, 0, seed);
    return withReal(precision, [&]<typename T>(T) { return mirrored<T>(lower); });
}

SparseMatrix poissonSparse(std::size_t n, Precision precision) {
    const auto side = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(n))));
    const std::size_t points = side * side;
    const auto visitStencil = [=](std::size_t point, const auto& visit) {
        const std::size_t across = point % side;
        // Past an edge, the unsigned number wraps or is set beyond the last point.
        for (const std::size_t other : {point - side, across == 0 ? points : point - 1, point,
                                        across + 1 == side ? points : point + 1, point + side}) {
            if (other < points) {
                visit(other);
            }
        }
    };
    SparseMatrix matrix = withRows({points, points}, precision, [&](std::size_t point) {
        std::size_t length = 0;
        visitStencil(point, [&length](std::size_t) { ++length; });
        return length;
    });
    withReal(precision, [&]<typename T>(T) {
        const std::span<T> values = matrix.values.as<T>();
        std::size_t entry = 0;
        for (std::size_t point = 0; point < points; ++point) {
            visitStencil(point, [&](std::size_t other) {
                matrix.columnIndices[entry] = static_cast<std::int32_t>(other);
                values[entry++] = other == point ? 4 : -1;
            });
        }
    });
    return matrix;
}

} // namespace speedlab
