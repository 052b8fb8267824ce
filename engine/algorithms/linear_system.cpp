#include "algorithms/linear_system.h"

#include "algorithms/random.h"
#include "core/errors.h"

#include <limits>
#include <numeric>

namespace speedlab {

LinearSystem::LinearSystem(const Task& task, std::size_t unknowns)
    : precision(task.precision), n(unknowns), diagonal(precision, n), b(precision, n), start(precision, n),
      x(precision, n), tolerance_(numberOf(task.settings, "tolerance")) {}

void LinearSystem::pose(const Task& task, double matrixNorm) {
    normA = matrixNorm;
    if (task.inputs.size() > 1) {
        b = toDense(task.inputs[1].data, precision).values;
    } else {
        withReal(precision, [&]<typename T>(T) { std::ranges::copy(times(Wide(n, 1)), b.as<T>().begin()); });
    }
    if (task.inputs.size() > 2) {
        start = toDense(task.inputs[2].data, precision).values;
    }
    const Wide wide = widened(b);
    const long double squareB = dot(wide, wide);
    if (squareB == 0 && task.inputs.size() < 2) {
        throw InputError("the matrix is singular: each of its rows sums to zero");
    }
    normB = squareB == 0 ? 1 : static_cast<double>(std::sqrt(squareB));

    convergence.maxSteps = static_cast<std::size_t>(integerOf(task.settings, "max-iterations"));
    withReal(precision, [&]<typename T>(T) {
        const double goal = (tolerance_ == 0 ? epsilonOf(precision) : tolerance_) * normB;
        if (squareB > std::numeric_limits<T>::max() || goal * goal < std::numeric_limits<T>::min()) {
            throw InputError("the residual would have to fall from {:.3g} to {:.3g}, and {} cannot hold the "
                             "squares of both: scale the system, or change the tolerance or the precision",
                             normB, goal, toText(precision));
        }
        convergence.target = tolerance_ == 0 ? -1 : static_cast<T>(goal * goal);
    });
}

LinearSystem::Wide LinearSystem::widened(const Numbers& numbers) {
    return withReal(numbers.precision(),
                    [&]<typename T>(T) { return Wide(numbers.as<T>().begin(), numbers.as<T>().end()); });
}

long double LinearSystem::dot(const Wide& left, const Wide& right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0L);
}

LinearSystem::Wide LinearSystem::residualOf(const Wide& v) const {
    Wide residual = times(v);
    std::ranges::transform(widened(b), residual, residual.begin(), std::minus{});
    return residual;
}

void LinearSystem::poison() {
    speedlab::poison(x);
    convergence.squares.clear();
}

/// With no tolerance to meet, the solver must tell the truth about its last residual, and its first ones must
/// be the method's.
Verdict LinearSystem::judgeFixedSteps(double residual, double rounding,
                                      const std::vector<double>& history) const {
    const double slack = std::sqrt(epsilonOf(precision));
    const Wide expected = firstSquares(std::min<std::size_t>(history.size(), 4));
    double largest = 0;
    for (std::size_t step = 0; step < expected.size(); ++step) {
        const double wanted = static_cast<double>(std::sqrt(expected[step])) / normB;
        largest = std::max(largest, wanted);
        Verdict verdict = Verdict::bounded(std::abs(history[step] - wanted), rounding + slack * largest,
                                           fmt::format("the residual of step {}", step));
        if (verdict.status != Status::Ok) {
            return verdict;
        }
    }
    return Verdict::bounded(std::abs(residual - history.back()), rounding + slack * history.back(),
                            "the solver's own last residual");
}

Verdict LinearSystem::check() {
    if (!convergence.isOver()) {
        return {Status::Wrong, 1, 0, "the solver ended before its stopping rule was met"};
    }
    std::vector<double> history;
    for (const double square : convergence.squares) {
        if (std::isfinite(square)) {
            history.push_back(std::sqrt(square) / normB);
        }
    }
    const Wide answer = widened(x);
    const Wide r = residualOf(answer);
    const double residual = static_cast<double>(std::sqrt(dot(r, r))) / normB;
    const std::size_t steps = convergence.steps();
    const auto normX = static_cast<double>(std::sqrt(dot(answer, answer)));
    // An infinite x would excuse any residual.
    const double rounding = epsilonOf(precision) * std::sqrt(std::max(static_cast<double>(steps), 1.0)) *
                            normA * (std::isfinite(normX) ? normX : 0) / normB;

    Verdict verdict{Status::NotConverged, residual, tolerance_, breakdown()};
    if (verdict.message.empty()) {
        if (tolerance_ == 0) {
            verdict = judgeFixedSteps(residual, rounding, history);
        } else if (convergence.squares.back() <= convergence.target) {
            verdict = Verdict::bounded(residual, tolerance_ + rounding, "the true residual");
        } else {
            verdict.message = fmt::format("after {} steps the residual is {:.3g}, and {:.3g} was asked for: "
                                          "raise max-iterations or the tolerance",
                                          steps, history.back(), tolerance_);
        }
    }
    verdict.values["iterations"] = static_cast<std::int64_t>(steps);
    if (std::isfinite(residual)) {
        verdict.values["residual"] = residual;
    }
    verdict.history = std::move(history);
    return verdict;
}

void requireVector(const Task& task, std::size_t index, const std::string& name, std::size_t length) {
    if (index >= task.inputs.size()) {
        return;
    }
    const Input& input = task.inputs[index];
    if (const Shape shape = shapeOf(input.data); shape != Shape{length, 1} && shape != Shape{1, length}) {
        throw InputError(
            "the shapes do not fit: A is {}, so {} must be a vector of {} elements, and {} is {}",
            shapeText(task.inputs.front().data), name, length, input.name, shapeText(input.data));
    }
}

namespace {

std::vector<Parameter> solverParameters() {
    return {Parameter::number("tolerance",
                              "stop at |b - A x| <= tolerance |b|: by default 1e-8, in f32 1e-5; 0 takes "
                              "exactly max-iterations steps",
                              "", 0, 1),
            Parameter::integer("max-iterations", "the most steps to take", "20000", 1, 1e7)};
}

void completeSystem(Task& task) {
    task.settings.emplace("tolerance", task.precision == Precision::F32 ? 1e-5 : 1e-8);
    if (task.inputs.empty()) {
        return;
    }
    const Input& matrix = task.inputs.front();
    const Shape shape = shapeOf(matrix.data);
    if (shape.rows != shape.columns) {
        throw InputError("{} needs a square matrix, and {} is {}", task.algorithm, matrix.name,
                         shapeText(matrix.data));
    }
    requireVector(task, 1, "b", shape.rows);
    requireVector(task, 2, "the start", shape.rows);
    task.size = {{shape.rows, shape.columns}};
}

} // namespace

Algorithm solverAlgorithm(std::string id, std::string title, std::string summary, std::string defaultSizes) {
    return {.id = std::move(id),
            .title = std::move(title),
            .summary = std::move(summary),
            .parameters = solverParameters(),
            .precisions = {Precision::F64, Precision::F32},
            .defaultSizes = std::move(defaultSizes),
            .sizeTitle = "Unknowns",
            .sizeForms = {"N"},
            .rate = Algorithm::Rate::Bytes,
            .inputs = {"A", "b", "start"},
            .answers = {"x"},
            .complete = completeSystem,
            .estimate = {},
            .create = {}};
}

} // namespace speedlab
