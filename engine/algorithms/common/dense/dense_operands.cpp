#include "algorithms/common/dense/dense_operands.h"

#include "core/base/errors.h"
#include "problem/random.h"

namespace speedlab {

Shape denseShape(const Task& task, SizeOf kind) {
    return {task.size[0], kind == SizeOf::Vector && task.size.extents.size() == 1 ? 1 : task.size[1]};
}

double elementCount(const Task& task, SizeOf kind) {
    const Shape shape = denseShape(task, kind);
    return static_cast<double>(shape.rows) * static_cast<double>(shape.columns);
}

Matrix denseOperand(const Task& task, std::size_t index, SizeOf kind, double low) {
    if (!task.inputs.empty()) {
        return toDense(task.inputs[std::min(index, task.inputs.size() - 1)].data, task.precision);
    }
    const Shape shape = denseShape(task, kind);
    return randomMatrix(shape.rows, shape.columns, task.precision, Random(task.seed, index), low);
}

void takeSizeFromInputs(Task& task) {
    if (task.inputs.empty()) {
        return;
    }
    const Shape a = shapeOf(task.inputs.front().data);
    const Shape b = shapeOf(task.inputs.back().data);
    const bool rowAndColumn = std::min(a.rows, a.columns) == 1 && a == Shape{b.columns, b.rows};
    if (a != b && !rowAndColumn) {
        throw InputError("the shapes do not fit: the first is {}x{} and the second {}x{} (rows x columns)",
                         a.rows, a.columns, b.rows, b.columns);
    }
    task.size = {{a.rows, a.columns}};
}

Work streamingWork(const Task& task, SizeOf kind, double arrays, double flopsPerElement) {
    const double count = elementCount(task, kind);
    const double bytes = count * static_cast<double>(bytesOf(task.precision));
    return {flopsPerElement * count, arrays * bytes, arrays * bytes, bytes};
}

} // namespace speedlab
