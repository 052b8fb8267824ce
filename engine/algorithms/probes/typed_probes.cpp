#include "algorithms/probes/typed_probes.h"

#include "core/base/errors.h"

#include <algorithm>

namespace speedlab {
namespace {

const ArithmeticType& arithmeticTypeOf(const Task& task) {
    return *std::ranges::find_if(arithmeticTypes,
                                 [&task](const ArithmeticType& type) { return task.algorithm == type.id; });
}

std::uint32_t afterDotProducts(std::uint32_t x, std::uint32_t weights, std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) {
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product += static_cast<std::int8_t>(x >> shift) * static_cast<std::int8_t>(weights >> shift);
        }
        x += static_cast<std::uint32_t>(product);
    }
    return x;
}

void requireExactSteps(const Task& task) {
    if (task.size[0] % 1024 != 0 || task.size[1] % 16 != 0 || task.size[1] > 16384) {
        throw InputError("the size is LANESxSTEPS, for multiples of 1024 lanes and of 16 steps, up to 16384");
    }
}

Work typedWork(const Task& task) {
    const auto lanes = static_cast<double>(task.size[0]);
    const double bytes = lanes * sizeof(std::uint32_t);
    return {2 * lanes * static_cast<double>(task.size[1] * arithmeticTypeOf(task).depth), bytes, bytes,
            bytes};
}

} // namespace

TypedProblem::TypedProblem(const Task& task) : type(arithmeticTypeOf(task)), steps(task.size[1]) {
    out = Matrix(1, task.size[0], Precision::U32);
    const auto gain = static_cast<std::uint32_t>(
        type.form == ArithmeticType::Form::MultiplyAdd ? steps / 16 : steps * type.depth);
    for (std::uint32_t start = 0; start < period; ++start) {
        ends_[start] = type.form == ArithmeticType::Form::DotProduct
                           ? afterDotProducts(start, static_cast<std::uint32_t>(factor()), steps)
                           : start + gain;
    }
}

std::vector<Algorithm> typedProbes() {
    std::vector<Algorithm> all;
    all.reserve(arithmeticTypes.size());
    for (const ArithmeticType& type : arithmeticTypes) {
        all.push_back({.id = type.id,
                       .title = type.title,
                       .summary = type.title,
                       .precisions = {Precision::U32},
                       .defaultSizes = "65536x8192",
                       .sizeTitle = "Size",
                       .sizeForms = {"MxN"},
                       .complete = requireExactSteps,
                       .estimate = typedWork,
                       .create = [](const Task& task) { return std::make_unique<TypedProblem>(task); }});
    }
    return all;
}

} // namespace speedlab
