#include "algorithms/jacobi.h"

#include "algorithms/generators.h"
#include "algorithms/parallel.h"
#include "core/errors.h"

#include <numeric>

namespace speedlab {
namespace {

/// The last residual takes a product too.
Work workOf(double n, double steps, Precision precision) {
    const auto element = static_cast<double>(bytesOf(precision));
    return {(steps + 1) * (2 * n * n + 5 * n), (steps + 1) * (n * n + 3 * n) * element,
            (n * n + 4 * n) * element, n * n * element};
}

Work estimate(const Task& task) {
    const double tolerance = numberOf(task.settings, "tolerance");
    const double most = numberOf(task.settings, "max-iterations");
    // A generated system's residual falls by the diagonal's weight at each step.
    const double steps =
        tolerance == 0 ? most : std::min(most, -std::log(tolerance) / std::log(diagonalWeight));
    return workOf(static_cast<double>(task.size[0]), steps, task.precision);
}

} // namespace

JacobiProblem::JacobiProblem(const Task& task)
    : LinearSystem(task, task.size[0]),
      a(task.inputs.empty() ? dominantMatrix(n, precision, task.seed)
                            : toDense(task.inputs.front().data, precision)) {
    std::vector<double> weights(n);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                const std::span<T> row = a.values.as<T>().subspan(i * n, n);
                diagonal.as<T>()[i] = row[i];
                weights[i] = std::accumulate(row.begin(), row.end(), 0.0,
                                             [](double sum, T value) { return sum + std::abs(value); });
            }
        });
    });
    for (std::size_t i = 0; i < n; ++i) {
        if (diagonal.at(i) == 0) {
            throw InputError("row {} has a zero on the diagonal, and Jacobi's method divides by it", i + 1);
        }
        leastDominant_.note(weights[i] / std::abs(diagonal.at(i)) - 1, i);
    }
    pose(task, std::ranges::max(weights));
}

JacobiProblem::Wide JacobiProblem::times(const Wide& v) const {
    Wide product(n);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                product[i] = std::inner_product(v.begin(), v.end(), a.values.as<T>().data() + i * n, 0.0L);
            }
        });
    });
    return product;
}

JacobiProblem::Wide JacobiProblem::firstSquares(std::size_t count) const {
    Wide squares;
    for (Wide v = widened(start); squares.size() < count;) {
        const Wide r = residualOf(v);
        squares.push_back(dot(r, r));
        for (std::size_t i = 0; i < n; ++i) {
            v[i] += r[i] / diagonal.at(i);
        }
    }
    return squares;
}

std::string JacobiProblem::breakdown() const {
    const std::vector<double>& squares = convergence.squares;
    // A dominant diagonal guarantees convergence, though the residual may rise at first.
    const bool dominant = leastDominant_.error < 1;
    if (std::isfinite(squares.back()) &&
        (dominant || squares.back() <= std::max(squares[0], normB * normB))) {
        return {};
    }
    if (dominant) {
        return fmt::format("the residual of step {} is not a finite number", convergence.steps());
    }
    return fmt::format(
        "the iteration diverges: the residual has grown over {} steps. Jacobi's method wants a "
        "dominant diagonal, and in row {} the other entries weigh {:.3g} times as much",
        convergence.steps(), leastDominant_.index + 1, leastDominant_.error);
}

std::optional<Work> JacobiProblem::workDone() const {
    return workOf(static_cast<double>(n), static_cast<double>(convergence.squares.size()) - 1, precision);
}

Algorithm jacobiAlgorithm() {
    Algorithm jacobi = solverAlgorithm("jacobi", "Jacobi iteration",
                                       "solves a dense A x = b whose diagonal dominates", "64..8192");
    jacobi.estimate = estimate;
    jacobi.create = [](const Task& task) { return std::make_unique<JacobiProblem>(task); };
    return jacobi;
}

} // namespace speedlab
