#include "algorithms/gemm.h"

#include "algorithms/checks/product_check.h"
#include "algorithms/random.h"
#include "core/errors.h"
#include "core/limits.h"

#include <algorithm>

namespace speedlab {
namespace {

Matrix operand(const Task& task, std::size_t index) {
    if (!task.inputs.empty()) {
        return toDense(task.inputs[std::min(index, task.inputs.size() - 1)].data, task.precision);
    }
    const Size& size = task.size;
    return randomMatrix(index == 0 ? size[0] : size[2], index == 0 ? size[2] : size[1], task.precision,
                        Random(task.seed, index));
}

void completeGemm(Task& task) {
    if (task.inputs.empty()) {
        return;
    }
    const Shape a = shapeOf(task.inputs.front().data);
    const Shape b = shapeOf(task.inputs.back().data);
    if (a.columns != b.rows) {
        throw InputError("the shapes do not fit: A has {} columns and B has {} rows{}", a.columns, b.rows,
                         task.inputs.size() == 1 ? " (one file is multiplied by itself)" : "");
    }
    task.size = {{a.rows, b.columns, a.columns}};
}

Work estimateGemm(const Task& task) {
    const auto m = static_cast<double>(task.size[0]);
    const auto n = static_cast<double>(task.size[1]);
    const auto k = static_cast<double>(task.size[2]);
    const auto element = static_cast<double>(bytesOf(task.precision));
    const double bytes = (m * k + k * n + m * n) * element;
    return {2 * m * n * k, bytes, bytes, std::max({m * k, k * n, m * n}) * element};
}

} // namespace

GemmProblem::GemmProblem(const Task& task)
    : precision(task.precision), a(operand(task, 0)), b(operand(task, 1)), m(a.rows), n(b.columns),
      k(a.columns), generated_(task.inputs.empty()) {
    requireDenseWithinLimits(m, n, precision);
    if (!generated_ && precision != Precision::U32) {
        requireProductInRange(a, b);
    }
    c = Matrix(m, n, precision);
}

void GemmProblem::poison() {
    speedlab::poison(c.values);
}

Verdict GemmProblem::check() {
    if (!projectionCheck_) {
        projectionCheck_ = productCheck(a, b, generated_);
    }
    return projectionCheck_(c);
}

Algorithm gemmAlgorithm() {
    return {.id = "gemm",
            .title = "Matrix multiplication",
            .summary = "C = A B, for A of M x K and B of K x N",
            .precisions = {Precision::F32, Precision::F64, Precision::U32},
            .defaultSizes = "32..4096",
            .sizeTitle = "Matrix side",
            .sizeForms = {"N", "MxNxK"},
            .inputs = {"A", "B"},
            .answers = {"product"},
            .complete = completeGemm,
            .estimate = estimateGemm,
            .create = [](const Task& task) { return std::make_unique<GemmProblem>(task); }};
}

} // namespace speedlab
