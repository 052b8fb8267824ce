#include "algorithms/nmf/reference.h"

#include "algorithms/nmf/iteration.h"
#include "core/base/rounding.h"
#include "core/base/vectorised.h"
#include "problem/checks/mismatch.h"
#include "problem/long_sum.h"
#include "problem/parallel.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

constexpr std::size_t tileRows = 6;
constexpr std::size_t tileColumns = 8;

/// A matrix in f64 whose rows are padded with zeros to whole tiles. The products below are our own, since
/// this check is part of every helper, where Eigen and OpenBLAS are optional, and it repeats the whole
/// iteration, for which it needs the widest SIMD that the CPU has at run time.
struct Padded {
    Padded(std::size_t height, std::size_t width)
        : rows(height), columns(width), stride(roundedUp(width, tileColumns)), values(rows * stride) {}

    Padded(const Matrix& matrix, bool transposed)
        : Padded(transposed ? matrix.columns : matrix.rows, transposed ? matrix.rows : matrix.columns) {
        withReal(matrix.values.precision(), [&]<typename T>(T) {
            const std::span<T> from = matrix.values.as<T>();
            inParallel(rows, columns, [&](std::size_t first, std::size_t last) {
                for (std::size_t i = first; i < last; ++i) {
                    for (std::size_t j = 0; j < columns; ++j) {
                        at(i, j) = from[transposed ? j * rows + i : i * columns + j];
                    }
                }
            });
        });
    }

    double& at(std::size_t row, std::size_t column) const { return values[row * stride + column]; }

    Matrix unpadded(bool transposed) const {
        Matrix matrix(transposed ? columns : rows, transposed ? rows : columns);
        const std::span<double> to = matrix.values.as<double>();
        for (std::size_t i = 0; i < rows; ++i) {
            for (std::size_t j = 0; j < columns; ++j) {
                to[transposed ? j * rows + i : i * columns + j] = at(i, j);
            }
        }
        return matrix;
    }

    std::size_t rows;
    std::size_t columns;
    std::size_t stride;
    Array<double> values;
};

/// A block of a left operand: its element (i, p) is at corner[i rowStep + p depthStep].
struct Left {
    const double* corner;
    std::size_t rowStep;
    std::size_t depthStep;
    std::size_t rows;
    std::size_t depth;
};

/// result += left · right, for up to tileRows rows. The rows of `right` and `result` lie `stride` apart.
SPEEDLAB_VECTORISED void addTiles(const Left& left, const double* right, double* result, std::size_t stride) {
    using Four = double __attribute__((vector_size(32), aligned(8), may_alias));
    for (std::size_t column = 0; column < stride; column += tileColumns) {
        Four sums[tileRows][2] = {};
        for (std::size_t p = 0; p < left.depth; ++p) {
            const auto* line = reinterpret_cast<const Four*>(right + p * stride + column);
#pragma GCC unroll 6
            for (std::size_t i = 0; i < tileRows; ++i) {
                const double factor =
                    left.corner[std::min(i, left.rows - 1) * left.rowStep + p * left.depthStep];
                sums[i][0] += factor * line[0];
                sums[i][1] += factor * line[1];
            }
        }
#pragma GCC unroll 6
        for (std::size_t i = 0; i < tileRows; ++i) {
            if (i < left.rows) {
                auto* line = reinterpret_cast<Four*>(result + i * stride + column);
                line[0] += sums[i][0];
                line[1] += sums[i][1];
            }
        }
    }
}

void addProduct(const Left& left, const double* right, double* result, std::size_t stride) {
    constexpr std::size_t block = 128;
    for (std::size_t p = 0; p < left.depth; p += block) {
        for (std::size_t i = 0; i < left.rows; i += tileRows) {
            vectorised<addTiles>(Left{left.corner + i * left.rowStep + p * left.depthStep, left.rowStep,
                                      left.depthStep, std::min(tileRows, left.rows - i),
                                      std::min(block, left.depth - p)},
                                 right + p * stride, result + i * stride, stride);
        }
    }
}

/// The rows [first, last) of left · right.
Padded rowsOfProduct(const Padded& left, const Padded& right, std::size_t first, std::size_t last) {
    Padded product(last - first, right.columns);
    addProduct({&left.at(first, 0), left.stride, 1, last - first, left.columns}, right.values.data(),
               product.values.data(), right.stride);
    return product;
}

/// W, or Hᵀ, with its Gram matrix.
struct Factor {
    Factor(const Matrix& start, bool transposed) : x(start, transposed), gram(gramOfRows(0, x.rows)) {}

    Padded gramOfRows(std::size_t first, std::size_t last) const {
        Padded partial(x.columns, x.columns);
        addProduct({&x.at(first, 0), 1, x.stride, x.columns, last - first}, &x.at(first, 0),
                   partial.values.data(), x.stride);
        return partial;
    }

    /// X ← X ∘ (A Y) / (X YᵀY). Returns ‖A‖² − ‖A − X Yᵀ‖² from before.
    double update(const Padded& a, const Factor& other, double floor) {
        Extended explained = 0;
        std::ranges::fill(gram.values, 0);
        std::mutex guard;
        // A thread is worth starting for some millions of operations.
        inParallel(x.rows, (a.columns + 2 * x.columns) * x.columns / 64 + 1,
                   [&](std::size_t first, std::size_t last) {
                       const Padded numerator = rowsOfProduct(a, other.x, first, last);
                       const Padded denominator = rowsOfProduct(x, other.gram, first, last);
                       double* values = &x.at(first, 0);
                       const Extended partial = longSum(0, numerator.values.size(), [&](std::size_t i) {
                           return values[i] * (2 * numerator.values[i] - denominator.values[i]);
                       });
                       for (std::size_t i = 0; i < numerator.values.size(); ++i) {
                           values[i] =
                               numerator.values[i] == 0
                                   ? 0
                                   : std::max(floor, values[i] * numerator.values[i] / denominator.values[i]);
                       }
                       const Padded partialGram = gramOfRows(first, last);
                       const std::scoped_lock lock(guard);
                       explained += partial;
                       std::ranges::transform(gram.values, partialGram.values, gram.values.begin(),
                                              std::plus{});
                   });
        return static_cast<double>(explained);
    }

    Padded x;
    Padded gram;
};

/// Calls use(first, rows) with the rows of left · right, a few at a time and on several threads.
void forRowsOfProduct(const Matrix& left, const Matrix& right,
                      const std::function<void(std::size_t, const Padded&)>& use) {
    const Padded x(left, false);
    const Padded y(right, false);
    inParallel(x.rows, y.columns, [&](std::size_t first, std::size_t last) {
        for (constexpr std::size_t block = 8 * tileRows; first < last; first += block) {
            use(first, rowsOfProduct(x, y, first, std::min(first + block, last)));
        }
    });
}

/// ‖A − W H‖²
double squaredDistance(const Matrix& a, const Matrix& w, const Matrix& h) {
    std::vector<Extended> ofRows(a.rows);
    forRowsOfProduct(w, h, [&](std::size_t first, const Padded& product) {
        withReal(a.values.precision(), [&]<typename T>(T) {
            for (std::size_t i = 0; i < product.rows; ++i) {
                const T* row = a.values.as<T>().data() + (first + i) * a.columns;
                ofRows[first + i] = longSum(0, a.columns, [&](std::size_t j) {
                    return (row[j] - product.at(i, j)) * (row[j] - product.at(i, j));
                });
            }
        });
    });
    return static_cast<double>(longSum(0, a.rows, [&](std::size_t row) { return ofRows[row]; }));
}

/// The element that differs most, and the difference as a fraction of the reference's largest element.
std::pair<Mismatch, double> worstOfFactor(const Matrix& found, const Matrix& expected, const char* name) {
    const std::span<double> values = expected.values.as<double>();
    const double scale = std::max(std::ranges::max(values), std::numeric_limits<double>::min());
    const Worst worst = worstInParallel(values.size(), [&](std::size_t index) {
        return std::abs(found.values.at(index) - values[index]) / scale;
    });
    return {{placeIn(name, worst.index / found.columns, worst.index % found.columns), values[worst.index],
             found.values.at(worst.index)},
            worst.error};
}

} // namespace

NmfReference::NmfReference(const NmfProblem& problem) {
    const Padded a(problem.a, false);
    const Padded aTransposed(problem.a, true);
    Factor w(problem.startW, false);
    Factor h(problem.startH, true);
    for (std::size_t step = 0; step < problem.iterations; ++step) {
        explained_.push_back(w.update(a, h, nmfFloor(problem.precision)));
        h.update(aTransposed, w, nmfFloor(problem.precision));
    }
    w_ = w.x.unpadded(false);
    h_ = h.x.unpadded(true);
    squaredNorm_ = static_cast<double>(
        longSum(0, a.values.size(), [&a](std::size_t index) { return a.values[index] * a.values[index]; }));
    residual_ = std::sqrt(relative(squaredDistance(problem.a, w_, h_)));
}

Verdict NmfReference::judge(const NmfProblem& problem, bool generated) const {
    const double epsilon = epsilonOf(problem.precision);
    const auto steps = static_cast<double>(problem.iterations);
    // In a file's sums the errors may all have one sign. An update is a quotient of such sums.
    const double ofSums =
        generated ? 0 : static_cast<double>(problem.m + problem.n + 2 * problem.rank + 8) * epsilon;
    const double tolerance =
        std::max(32 * epsilon * std::sqrt(steps + static_cast<double>(problem.m + problem.n)), 2 * ofSums);
    // The residual is flat in many directions, along which rounding moves the factors much further.
    const double drift = std::sqrt(epsilon) * (1 + steps / 10);

    std::vector<double> history;
    Worst worstStep;
    for (std::size_t step = 0; step < problem.iterations; ++step) {
        const double explained = problem.explained.at(step);
        worstStep.note(relative(std::abs(explained - explained_[step])) /
                           (1 + relative(std::abs(explained_[step]))),
                       step);
        history.push_back(std::sqrt(relative(std::max(squaredNorm_ - explained, 0.0))));
    }
    const double residual = std::sqrt(relative(squaredDistance(problem.a, problem.w, problem.h)));
    // Step k's update yields the residual from before it, so the history is shifted by one.
    history.erase(history.begin());
    history.push_back(residual);

    const auto judgeResidual = [&](const Mismatch& mismatch, double error) {
        return generated ? mismatch.judged(error, tolerance)
                         : mismatch.judgedByWorstCase(error, tolerance, problem.precision);
    };
    const auto judgeFactor = [&](const std::pair<Mismatch, double>& worst) {
        const auto& [mismatch, error] = worst;
        return error <= drift
                   ? mismatch.judged(error, drift)
                   : mismatch.judgedByWorstCase(error, std::max(drift, steps * ofSums), problem.precision);
    };
    const Mismatch ofStep{fmt::format("the squared residual before step {}", worstStep.index + 1),
                          relative(squaredNorm_ - explained_[worstStep.index]),
                          relative(squaredNorm_ - problem.explained.at(worstStep.index))};
    // Of several findings, a wrong element of W or H is the most useful, and `wrong` goes before `failed`.
    Verdict verdict = judgeResidual({"the residual", residual_, residual}, std::abs(residual - residual_));
    for (const Verdict& other :
         {judgeFactor(worstOfFactor(problem.h, h_, "H")), judgeFactor(worstOfFactor(problem.w, w_, "W"))}) {
        if (other.status == Status::Wrong || (other.status != Status::Ok && verdict.status == Status::Ok)) {
            verdict = other;
        }
    }
    if (const Verdict other = judgeResidual(ofStep, worstStep.error);
        verdict.status == Status::Ok && other.status != Status::Ok) {
        verdict = other;
    }
    verdict.values["residual"] = residual;
    verdict.history = std::move(history);
    return verdict;
}

Matrix productInF64(const Matrix& left, const Matrix& right) {
    Matrix product(left.rows, right.columns);
    forRowsOfProduct(left, right, [&product](std::size_t first, const Padded& rows) {
        for (std::size_t i = 0; i < rows.rows; ++i) {
            std::copy_n(&rows.at(i, 0), rows.columns,
                        &product.values.as<double>()[(first + i) * rows.columns]);
        }
    });
    return product;
}

} // namespace speedlab
