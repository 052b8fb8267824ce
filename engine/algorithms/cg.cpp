#include "algorithms/cg.h"

#include "algorithms/generators.h"
#include "algorithms/parallel.h"
#include "algorithms/spmv.h"
#include "core/errors.h"

#include <limits>

namespace speedlab {
namespace {

double elementOf(const SparseMatrix& a, std::size_t row, std::size_t column) {
    const std::int32_t* end = a.columnIndices.data() + a.rowStarts[row + 1];
    const std::int32_t* begin = a.columnIndices.data() + a.rowStarts[row];
    const std::int32_t* found = std::lower_bound(begin, end, static_cast<std::int32_t>(column));
    return found != end && std::cmp_equal(*found, column) ? a.values.at(found - a.columnIndices.data()) : 0;
}

/// Calls visit(row, column, value) for each entry.
void forEntries(const SparseMatrix& a, const std::function<void(std::size_t, std::size_t, double)>& visit) {
    for (std::size_t row = 0; row < a.rows; ++row) {
        for (auto entry = a.rowStarts[row]; entry < a.rowStarts[row + 1]; ++entry) {
            visit(row, a.columnIndices[entry], a.values.at(entry));
        }
    }
}

/// Tests the symmetry, and the principal minors of orders 1 and 2. What these miss, the iteration meets as
/// p·Ap ≤ 0.
void requireSymmetricDefinite(const SparseMatrix& a) {
    std::vector<double> roots(a.rows);
    for (std::size_t i = 0; i < a.rows; ++i) {
        roots[i] = std::sqrt(std::abs(elementOf(a, i, i)));
    }
    forEntries(a, [&](std::size_t i, std::size_t j, double value) {
        constexpr double printedDigits = 1e-12;
        const double mirror = elementOf(a, j, i);
        if (std::abs(value - mirror) > printedDigits * std::max(std::abs(value), roots[i] * roots[j])) {
            throw InputError(
                "cg needs a symmetric matrix, and this one is not symmetric: row {0}, column {1} "
                "holds {2}, but row {1}, column {0} holds {3}",
                i + 1, j + 1, value, mirror);
        }
    });
    for (std::size_t i = 0; i < a.rows; ++i) {
        if (const double value = elementOf(a, i, i); value <= 0) {
            throw InputError(
                "the matrix is not positive definite, as cg needs: row {} has {} on the diagonal", i + 1,
                value);
        }
    }
    forEntries(a, [&](std::size_t i, std::size_t j, double value) {
        if (i != j && std::abs(value) >= roots[i] * roots[j]) {
            throw InputError("the matrix is not positive definite, as cg needs: row {}, column {} holds {}, "
                             "which outweighs the diagonal of those two rows",
                             i + 1, j + 1, value);
        }
    });
}

SparseMatrix matrixOf(const Task& task) {
    if (task.inputs.empty()) {
        return textOf(task.settings, "matrix") == "poisson"
                   ? poissonSparse(task.size[0], task.precision)
                   : dominantSparse(task.size[0], entriesPerRow(task), task.precision, task.seed);
    }
    const SparseMatrix given = toSparse(task.inputs.front().data, Precision::F64);
    requireSymmetricDefinite(given);
    return toSparse(given, task.precision);
}

/// A step is a product, two dot products and three updates, which fused would read or write 8 more vectors.
Work workOf(const SparseExtent& extent, double steps, bool preconditioned, Precision precision) {
    const Work product = extent.product(precision);
    const double vectorBytes = extent.rows * static_cast<double>(bytesOf(precision));
    return {(steps + 1) * product.flops + steps * extent.rows * (preconditioned ? 13 : 10),
            (steps + 1) * product.bytes + steps * vectorBytes * (preconditioned ? 10 : 8),
            product.footprint + 5 * vectorBytes, product.largestArray};
}

Work estimate(const Task& task) {
    const SparseExtent extent = SparseExtent::expected(task);
    const double most = numberOf(task.settings, "max-iterations");
    const double likely = textOf(task.settings, "matrix") == "poisson" ? 2 * std::sqrt(extent.rows) : 12;
    return workOf(extent, numberOf(task.settings, "tolerance") == 0 ? most : std::min(most, likely),
                  textOf(task.settings, "preconditioner") != "none", task.precision);
}

} // namespace

CgProblem::CgProblem(const Task& task) : CgProblem(task, matrixOf(task)) {}

CgProblem::CgProblem(const Task& task, SparseMatrix matrix)
    : LinearSystem(task, matrix.rows), a(std::move(matrix)),
      preconditioner(precision, textOf(task.settings, "preconditioner") == "none" ? 0 : n) {
    std::vector<double> weights(n);
    forEntries(a, [&](std::size_t row, std::size_t, double value) { weights[row] += std::abs(value); });
    withReal(precision, [&]<typename T>(T) {
        for (std::size_t i = 0; i < n; ++i) {
            diagonal.as<T>()[i] = static_cast<T>(elementOf(a, i, i));
        }
        std::ranges::transform(diagonal.as<T>().first(preconditioner.size()), preconditioner.as<T>().begin(),
                               [](T value) { return 1 / value; });
    });
    pose(task, std::ranges::max(weights));
    const double negligible = epsilonOf(precision) * epsilonOf(precision) * normB;
    idleBelow = convergence.target < 0 ? negligible * negligible : convergence.target;
}

CgProblem::Wide CgProblem::times(const Wide& v) const {
    Wide product(n);
    withReal(precision, [&]<typename T>(T) {
        const std::span<T> values = a.values.as<T>();
        inParallel(n, 1 + a.entries() / n, [&](std::size_t first, std::size_t last) {
            for (std::size_t row = first; row < last; ++row) {
                long double sum = 0;
                for (auto entry = a.rowStarts[row]; entry < a.rowStarts[row + 1]; ++entry) {
                    sum += values[entry] * v[a.columnIndices[entry]];
                }
                product[row] = sum;
            }
        });
    });
    return product;
}

CgProblem::Wide CgProblem::firstSquares(std::size_t count) const {
    Wide r = residualOf(widened(start));
    Wide squares{dot(r, r)};
    Wide p(n);
    long double lastRho = 1;
    while (squares.size() < count && squares.back() > idleBelow) {
        Wide z = r;
        for (std::size_t i = 0; i < preconditioner.size(); ++i) {
            z[i] /= diagonal.at(i);
        }
        const long double rho = dot(r, z);
        std::ranges::transform(z, p, p.begin(), [&](auto zi, auto pi) { return zi + rho / lastRho * pi; });
        const Wide q = times(p);
        const long double alpha = rho / dot(p, q);
        std::ranges::transform(r, q, r.begin(), [&](auto ri, auto qi) { return ri - alpha * qi; });
        squares.push_back(dot(r, r));
        lastRho = rho;
    }
    return squares;
}

std::string CgProblem::breakdown() const {
    if (std::isfinite(convergence.squares.back())) {
        return {};
    }
    const double largest =
        withReal(precision, []<typename T>(T) -> double { return std::numeric_limits<T>::max(); });
    if (convergence.steps() == 0 || normA * convergence.squares.front() > largest) {
        return fmt::format("step {} left the range of {}: scale the system", convergence.steps(),
                           toText(precision));
    }
    return fmt::format("the matrix is not positive definite, or too near to singular for {}: step {} met a "
                       "direction p for which p.Ap is not positive",
                       toText(precision), convergence.steps());
}

std::optional<Work> CgProblem::workDone() const {
    return workOf(SparseExtent::of(a), static_cast<double>(convergence.squares.size()) - 1,
                  preconditioner.size() != 0, precision);
}

Algorithm cgAlgorithm() {
    Algorithm cg = solverAlgorithm("cg", "Conjugate gradients",
                                   "solves a sparse, symmetric, positive definite A x = b", "1024..1048576");
    cg.parameters.push_back(
        Parameter::choice("preconditioner", "jacobi divides by the diagonal", {"none", "jacobi"}));
    cg.parameters.push_back(Parameter::choice("matrix", "the generated matrix", {"poisson", "random"}));
    cg.estimate = estimate;
    cg.create = [](const Task& task) { return std::make_unique<CgProblem>(task); };
    return cg;
}

} // namespace speedlab
