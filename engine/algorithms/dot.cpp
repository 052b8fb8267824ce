#include "algorithms/dot.h"

#include "algorithms/dense_operands.h"
#include "algorithms/parallel.h"
#include "algorithms/random.h"

namespace speedlab {
namespace {

template <typename T>
ExpectedSum expectedDot(std::span<T> a, std::span<T> b) {
    ExpectedSum expected{.terms = a.size()};
    std::mutex guard;
    const auto product = [=](std::size_t index) { return Wider<T>{a[index]} * b[index]; };
    inParallel(a.size(), 1, [&](std::size_t first, std::size_t last) {
        const long double value = longSum(first, last, product);
        const long double magnitude =
            longSum(first, last, [&](std::size_t index) { return std::abs(product(index)); });
        const std::scoped_lock lock(guard);
        expected.value += value;
        expected.magnitude += magnitude;
    });
    return expected;
}

} // namespace

DotProblem::DotProblem(const Task& task)
    : precision(task.precision), a(denseOperand(task, 0, SizeOf::Vector, 0)),
      b(denseOperand(task, 1, SizeOf::Vector, 0)), count(a.values.size()), dot(precision, 1),
      expected_(withReal(precision,
                         [this]<typename T>(T) { return expectedDot(a.values.as<T>(), b.values.as<T>()); })) {
    requireRepresentable(expected_.magnitude, precision, "the sum of the products");
}

void DotProblem::poison() {
    speedlab::poison(dot);
}

Algorithm dotAlgorithm() {
    return {.id = "dot",
            .title = "Dot product",
            .summary = "the sum of the products of two vectors' elements",
            .precisions = {Precision::F32, Precision::F64},
            .defaultSizes = "1024..67108864",
            .sizeTitle = "Vector length",
            .sizeForms = {"N"},
            .rate = Algorithm::Rate::Bytes,
            .inputs = {"a", "b"},
            .complete = takeSizeFromInputs,
            .estimate = [](const Task& task) { return streamingWork(task, SizeOf::Vector, 2, 2); },
            .create = [](const Task& task) { return std::make_unique<DotProblem>(task); }};
}

} // namespace speedlab
