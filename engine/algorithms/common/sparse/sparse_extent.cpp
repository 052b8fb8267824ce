#include "algorithms/common/sparse/sparse_extent.h"

namespace speedlab {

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

} // namespace speedlab
