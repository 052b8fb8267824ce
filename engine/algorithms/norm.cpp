#include "algorithms/norm.h"

#include "algorithms/dense_operands.h"
#include "algorithms/parallel.h"
#include "algorithms/random.h"

namespace speedlab {
namespace {

template <typename T>
ExpectedSum expectedNorm(const Matrix& a) {
    const T* elements = a.values.as<T>().data();
    const auto rowSum = [=, columns = a.columns](std::size_t row) {
        return longSum(row * columns, (row + 1) * columns,
                       [=](std::size_t index) { return std::abs(Wider<T>{elements[index]}); });
    };
    const Worst largest = worstInParallel(
        a.rows, [&](std::size_t row) { return static_cast<double>(rowSum(row)); }, a.columns);
    const long double norm = rowSum(largest.index);
    return {norm, norm, a.columns};
}

} // namespace

NormProblem::NormProblem(const Task& task)
    : precision(task.precision), a(denseOperand(task, 0, SizeOf::Matrix)), norm(precision, 1),
      expected_(withReal(precision, [this]<typename T>(T) { return expectedNorm<T>(a); })) {
    requireRepresentable(expected_.magnitude, precision, "a row's sum");
}

void NormProblem::poison() {
    speedlab::poison(norm);
}

Algorithm normAlgorithm() {
    return {.id = "norm",
            .title = "Matrix norm",
            .summary = "the largest row sum of absolute values",
            .precisions = {Precision::F32, Precision::F64},
            .defaultSizes = "32..8192",
            .sizeTitle = "Matrix side",
            .sizeForms = {"N", "ROWSxCOLUMNS"},
            .rate = Algorithm::Rate::Bytes,
            .inputs = {"A"},
            .complete = takeSizeFromInputs,
            .estimate = [](const Task& task) { return streamingWork(task, SizeOf::Matrix, 1, 1); },
            .create = [](const Task& task) { return std::make_unique<NormProblem>(task); }};
}

} // namespace speedlab
