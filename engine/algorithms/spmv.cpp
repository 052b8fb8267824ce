#include "algorithms/spmv.h"

#include "algorithms/generators.h"
#include "algorithms/linear_system.h"
#include "algorithms/parallel.h"
#include "algorithms/random.h"
#include "core/errors.h"

#include <limits>
#include <numeric>

namespace speedlab {
namespace {

SparseMatrix matrixOf(const Task& task) {
    if (!task.inputs.empty()) {
        return toSparse(task.inputs.front().data, task.precision);
    }
    const Shape shape{task.size[0], task.size[1]};
    const std::string kind = textOf(task.settings, "matrix");
    if (kind == "poisson") {
        return poissonSparse(shape.rows, task.precision);
    }
    return kind == "random" ? randomSparse(shape, entriesPerRow(task), task.precision, task.seed)
                            : powerLawSparse(shape, task.precision, task.seed);
}

Numbers vectorOf(const Task& task, std::size_t length) {
    if (task.inputs.empty()) {
        return randomMatrix(length, 1, task.precision, Random(task.seed, 1)).values;
    }
    if (task.inputs.size() > 1) {
        return toDense(task.inputs[1].data, task.precision).values;
    }
    Numbers ones(task.precision, length);
    withReal(task.precision, [&]<typename T>(T) { std::ranges::fill(ones.as<T>(), 1); });
    return ones;
}

void complete(Task& task) {
    if (!task.inputs.empty()) {
        const Shape shape = shapeOf(task.inputs.front().data);
        requireVector(task, 1, "x", shape.columns);
        task.size = {{shape.rows, shape.columns}};
    } else if (textOf(task.settings, "matrix") == "poisson" && task.size[0] != task.size[1]) {
        throw InputError("a poisson matrix is square, so its size cannot be {}", toText(task.size));
    }
}

template <typename T>
Verdict checkRows(const SparseMatrix& a, std::span<T> x, std::span<T> y) {
    const std::span<T> values = a.values.as<T>();
    const auto errorOf = [&](std::size_t row) {
        long double sum = 0;
        // Products below the normal range may be flushed to zero.
        long double scale = std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();
        for (auto entry = a.rowStarts[row]; entry < a.rowStarts[row + 1]; ++entry) {
            const long double term = static_cast<long double>(values[entry]) * x[a.columnIndices[entry]];
            sum += term;
            scale += std::abs(term);
        }
        const int length = std::max(a.rowStarts[row + 1] - a.rowStarts[row], 1);
        return static_cast<double>(std::abs(y[row] - sum) / (scale * std::sqrt(length)));
    };
    const Worst worst = worstInParallel(a.rows, errorOf, 1 + a.entries() / a.rows);
    Verdict verdict = Verdict::bounded(worst.error, 4 * std::numeric_limits<T>::epsilon(),
                                       fmt::format("element {} of y", worst.index));
    if (verdict.status == Status::Ok) {
        verdict.values["sum"] = static_cast<double>(std::accumulate(y.begin(), y.end(), 0.0L));
    }
    return verdict;
}

} // namespace

double entriesPerRow(const Task& task) {
    const auto columns = static_cast<double>(task.size[1]);
    return task.settings.contains("density") ? numberOf(task.settings, "density") * columns
                                             : std::min(64.0, columns);
}

SparseExtent SparseExtent::of(const SparseMatrix& matrix) {
    return {static_cast<double>(matrix.rows), static_cast<double>(matrix.columns),
            static_cast<double>(matrix.entries())};
}

SparseExtent SparseExtent::expected(const Task& task) {
    const auto rows = static_cast<double>(task.size[0]);
    const auto columns = static_cast<double>(task.size[1]);
    if (!task.inputs.empty()) {
        const auto* sparse = std::get_if<SparseMatrix>(&task.inputs.front().data);
        return sparse != nullptr ? of(*sparse) : SparseExtent{rows, columns, rows * columns};
    }
    const std::string kind = textOf(task.settings, "matrix");
    return {rows, columns, rows * (kind == "poisson" ? 5 : kind == "random" ? entriesPerRow(task) : 12)};
}

Work SparseExtent::product(Precision precision) const {
    const auto element = static_cast<double>(bytesOf(precision));
    const double bytes = entries * (element + 4) + 4 * (rows + 1) + (rows + columns) * element;
    return {2 * entries, bytes, bytes, std::max({entries, rows + 1, columns}) * element};
}

SpmvProblem::SpmvProblem(const Task& task)
    : precision(task.precision), a(matrixOf(task)), x(vectorOf(task, a.columns)), y(precision, a.rows) {}

void SpmvProblem::poison() {
    speedlab::poison(y);
}

Verdict SpmvProblem::check() {
    return withReal(precision, [&]<typename T>(T) { return checkRows(a, x.as<T>(), y.as<T>()); });
}

std::optional<Work> SpmvProblem::workDone() const {
    return SparseExtent::of(a).product(precision);
}

Algorithm spmvAlgorithm() {
    return {
        .id = "spmv",
        .title = "Sparse matrix times vector",
        .summary = "y = A x, for A in compressed rows",
        .parameters = {Parameter::choice("matrix", "the generated matrix",
                                         {"random", "poisson", "power-law"}),
                       Parameter::number("density", "a random matrix's share of entries; by default 64 a row",
                                         "", 0, 1)},
        .precisions = {Precision::F64, Precision::F32},
        .defaultSizes = "256..524288",
        .sizeTitle = "Rows",
        .sizeForms = {"N", "RxC"},
        .rate = Algorithm::Rate::Bytes,
        .inputs = {"A", "x"},
        .answers = {"y"},
        .complete = complete,
        .estimate = [](const Task& task) { return SparseExtent::expected(task).product(task.precision); },
        .create = [](const Task& task) { return std::make_unique<SpmvProblem>(task); }};
}

} // namespace speedlab
