#include "algorithms/vector_add.h"

#include "algorithms/checks/mismatch.h"
#include "algorithms/long_sum.h"
#include "algorithms/number_range.h"
#include "algorithms/parallel.h"
#include "algorithms/random.h"

#include <fmt/format.h>

#include <limits>

namespace speedlab {
namespace {

template <typename T>
Verdict checkSums(const AddProblem& problem) {
    const T* a = problem.a.values.as<T>().data();
    const T* b = problem.b.values.as<T>().data();
    const T* sum = problem.sum.values.as<T>().data();
    constexpr T epsilon = std::numeric_limits<T>::epsilon();
    // Operands and sums below the normal range may be flushed to zero.
    constexpr T underflow = 2 * std::numeric_limits<T>::min() / epsilon;
    const auto exactAt = [=](std::size_t index) { return Wider<T>{a[index]} + b[index]; };
    const Worst worst = worstInParallel(problem.count, [=](std::size_t index) {
        const Wider<T> exact = exactAt(index);
        return static_cast<double>(std::abs(sum[index] - exact) / (std::abs(exact) + underflow));
    });
    requireRepresentable(std::abs(exactAt(worst.index)), problem.precision, "a sum");
    const Mismatch mismatch{fmt::format("element {} of the sum", worst.index),
                            static_cast<double>(exactAt(worst.index)), sum[worst.index]};
    return mismatch.judged(worst.error, epsilon);
}

Algorithm addition(SizeOf kind) {
    const bool vector = kind == SizeOf::Vector;
    return {.id = vector ? "vector-add" : "matrix-add",
            .title = vector ? "Vector addition" : "Matrix addition",
            .summary = vector ? "a + b" : "A + B",
            .precisions = {Precision::F32, Precision::F64},
            .defaultSizes = vector ? "1024..67108864" : "32..8192",
            .sizeTitle = vector ? "Vector length" : "Matrix side",
            .sizeForms =
                vector ? std::vector<std::string>{"N"} : std::vector<std::string>{"N", "ROWSxCOLUMNS"},
            .rate = Algorithm::Rate::Bytes,
            .inputs = {vector ? "a" : "A", vector ? "b" : "B"},
            .answers = {"sum"},
            .complete = takeSizeFromInputs,
            .estimate = [kind](const Task& task) { return streamingWork(task, kind, 3, 1); },
            .create = [kind](const Task& task) { return std::make_unique<AddProblem>(task, kind); }};
}

} // namespace

AddProblem::AddProblem(const Task& task, SizeOf kind)
    : precision(task.precision), a(denseOperand(task, 0, kind)), b(denseOperand(task, 1, kind)),
      sum(a.rows, a.columns, precision), count(a.values.size()) {}

void AddProblem::poison() {
    speedlab::poison(sum.values);
}

Verdict AddProblem::check() {
    return withReal(precision, [this]<typename T>(T) { return checkSums<T>(*this); });
}

Algorithm vectorAddAlgorithm() {
    return addition(SizeOf::Vector);
}

Algorithm matrixAddAlgorithm() {
    return addition(SizeOf::Matrix);
}

} // namespace speedlab
