#include "algorithms/jacobi/problem.h"

#include "core/base/errors.h"
#include "found/algorithms.h"
#include "problem/generators.h"
#include "problem/parallel.h"

#include <numeric>

namespace speedlab {
namespace {

/// The last residual takes a product too.
Work jacobiWork(double n, double steps, Precision precision) {
    const auto element = static_cast<double>(bytesOf(precision));
    return {(steps + 1) * (2 * n * n + 5 * n), (steps + 1) * (n * n + 3 * n) * element,
            (n * n + 4 * n) * element, n * n * element};
}

Work estimateJacobi(const Task& task) {
    const double tolerance = numberOf(task.settings, "tolerance");
    const double most = numberOf(task.settings, "max-iterations");
    // A generated system's residual falls by the diagonal's weight at each step.
    const double steps =
        tolerance == 0 ? most : std::min(most, -std::log(tolerance) / std::log(diagonalWeight));
    return jacobiWork(static_cast<double>(task.size[0]), steps, task.precision);
}

Facts jacobiFacts() {
    return {.position = 90,
            .scorecardSize = "1024",
            .shortScorecardSize = "256",
            .benchmarks = {{.precision = Precision::F64, .cpuSizes = "4096", .gpuSizes = "16384"}},
            .survey = {.cpuLeast = "64", .gpuLeast = "100"},
            .conformance = {.awkward = {awkwardSystems},
                            .simulated = {simulatedSystems, {{"tolerance", "1e-2"}}},
                            .largeSize = "1100"}};
}

} // namespace

JacobiProblem::JacobiProblem(const Task& task)
    : LinearSystem(task, task.size[0]), a(task.inputs.empty() ? dominantMatrix(n, precision, task.seed)
                                                              : toDense(task.inputs.front().data, precision)),
      given_(a) {
    withReal(precision, [&]<typename T>(T) {
        for (std::size_t i = 0; i < n; ++i) {
            diagonal.as<T>()[i] = a.values.as<T>()[i * (n + 1)];
            if (diagonal.at(i) == 0) {
                throw InputError("row {} has a zero on the diagonal, and Jacobi's method divides by it",
                                 i + 1);
            }
        }
    });
    a.values = scaleMatrix(a.values);

    std::vector<double> weights(n);
    std::vector<std::size_t> lengths(n);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                const std::span<T> row = a.values.as<T>().subspan(i * n, n);
                weights[i] = std::accumulate(row.begin(), row.end(), 0.0,
                                             [](double sum, T value) { return sum + std::abs(value); });
                lengths[i] = n - std::ranges::count(row, T{0});
            }
        });
    });
    for (std::size_t i = 0; i < n; ++i) {
        leastDominant_.note(weights[i] / std::abs(diagonal.at(i)) - 1, i);
    }
    pose(task, std::ranges::max(weights), std::ranges::max(lengths));
}

JacobiProblem::Wide JacobiProblem::times(const Wide& v) const {
    Wide product(n);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                product[i] =
                    std::inner_product(v.begin(), v.end(), a.values.as<T>().data() + i * n, Extended{0});
            }
        });
    });
    return product;
}

JacobiProblem::Wide JacobiProblem::magnitudesTimes(const Wide& v) const {
    Wide product(n);
    withReal(precision, [&]<typename T>(T) {
        inParallel(n, n, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                product[i] =
                    std::inner_product(v.begin(), v.end(), a.values.as<T>().data() + i * n, Extended{0},
                                       std::plus{}, [](auto vj, T aij) { return abs(vj * aij); });
            }
        });
    });
    return product;
}

JacobiProblem::Wide JacobiProblem::residualRounding(const Wide& v) const {
    Wide rounding = magnitudesTimes(v);
    for (std::size_t i = 0; i < n; ++i) {
        rounding[i] = rowRounding * (rounding[i] + std::abs(b.at(i)));
    }
    return rounding;
}

/// An error d in a residual becomes d / diag(A) in x, and A carries that into the next residual.
std::vector<JacobiProblem::Step> JacobiProblem::firstSteps(std::size_t count) const {
    std::vector<Step> steps;
    Wide errorInX(n);
    for (Wide v = widened(start); steps.size() < count;) {
        const Wide r = residualOf(v);
        Wide errorInR(n);
        if (!generated) {
            std::ranges::transform(residualRounding(v), magnitudesTimes(errorInX), errorInR.begin(),
                                   std::plus{});
        }
        steps.push_back({normOf(r), normOf(errorInR)});
        for (std::size_t i = 0; i < n; ++i) {
            v[i] += r[i] / diagonal.at(i);
            errorInX[i] += errorInR[i] / std::abs(diagonal.at(i));
        }
    }
    return steps;
}

/// The solver computed its last residual from this very x, so each element is within its own row's rounding.
JacobiProblem::Gap JacobiProblem::worstGap(const Wide& answer, const Wide& residual) const {
    const Wide rounding = residualRounding(answer);
    Wide least(n);
    Wide most(n);
    for (std::size_t i = 0; i < n; ++i) {
        least[i] = std::max(abs(residual[i]) - rounding[i], Extended{0});
        most[i] = abs(residual[i]) + rounding[i];
    }
    return {normOf(residual) - normOf(least), normOf(most) - normOf(residual)};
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
    return jacobiWork(static_cast<double>(n), static_cast<double>(convergence.squares.size()) - 1, precision);
}

Algorithm jacobiAlgorithm() {
    Algorithm jacobi = solverAlgorithm("jacobi", "Jacobi iteration",
                                       "solves a dense A x = b whose diagonal dominates", "64..8192");
    jacobi.estimate = estimateJacobi;
    jacobi.create = [](const Task& task) { return std::make_unique<JacobiProblem>(task); };
    jacobi.firstRecordedStep = 0;
    jacobi.facts = jacobiFacts();
    return jacobi;
}

} // namespace speedlab
