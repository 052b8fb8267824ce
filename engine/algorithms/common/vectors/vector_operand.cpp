#include "algorithms/common/vectors/vector_operand.h"

#include "algorithms/common/dense/dense_operands.h"
#include "core/base/errors.h"
#include "core/limits.h"

#include <algorithm>

namespace speedlab {

Matrix loadedVector(const Task& task) {
    Numbers values;
    try {
        values = toDense(task.inputs.front().data, task.precision).values;
    } catch (const TooLarge&) {
        throw;
    } catch (const InputError& error) {
        // u32 is the default of some algorithms, so the user may not know that there is a choice.
        throw InputError("{}{}", error.what(), task.precision == Precision::U32 ? ": choose f32" : "");
    }
    withType(task.precision, [&]<typename T>(T) {
        const std::span<T> all = values.as<T>();
        const auto bad = std::ranges::find_if(all, [](T value) { return !std::isfinite(value); });
        if (bad != all.end()) {
            throw InputError("element {} is {}, which is not a finite number", bad - all.begin(), *bad);
        }
    });
    return {{values.size(), 1}, values};
}

Matrix emptyVector(const Task& task) {
    const Shape shape = denseShape(task, SizeOf::Vector);
    requireDenseWithinLimits(shape.rows, shape.columns, task.precision);
    return {shape.rows * shape.columns, 1, task.precision};
}

} // namespace speedlab
