#include "backends/opencl/runtime/stated_launch.h"

#include "core/base/text.h"
#include "problem/catalogue.h"
#include "problem/file/schedule.h"

#include <numeric>

namespace speedlab {
namespace {

/// By the names in the algorithm's forms of size: m, n and k for MxNxK. With only the form N, `n` counts all
/// elements.
Scope dimensionsOf(const Task& task) {
    if (task.definition) {
        return parseProblem(task.definition->json).scopeOf(task.size, task.settings);
    }
    const std::vector<std::string> names = split(algorithmOf(task).sizeForms.back(), 'x');
    Scope scope;
    if (names.size() == 1) {
        scope["n"] =
            std::accumulate(task.size.extents.begin(), task.size.extents.end(), 1.0, std::multiplies{});
    } else if (task.size.extents.size() == 1 || task.size.extents.size() == names.size()) {
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            scope[lowered(names[axis])] = static_cast<double>(task.size[axis]);
        }
    }
    return scope;
}

} // namespace

StatedLaunch::StatedLaunch(OwnLaunch own, const Task& task, std::shared_ptr<const Values> parameters)
    : own_(std::move(own)), dimensions_(dimensionsOf(task)), parameters_(std::move(parameters)) {}

const Grid& StatedLaunch::gridFor(const cl::Kernel& kernel, const Grid& stock) {
    if (const auto known = grids_.find(arguments_); known != grids_.end()) {
        return known->second;
    }
    Scope scope = dimensions_;
    for (const auto& [name, value] : *parameters_) {
        if (isUsableName(name) &&
            (std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value))) {
            scope[name] = numberOf(*parameters_, name);
        }
    }
    for (const auto& [index, value] : arguments_) {
        std::array<char, 256> name{};
        if (clGetKernelArgInfo(kernel(), index, CL_KERNEL_ARG_NAME, name.size() - 1, name.data(), nullptr) ==
                CL_SUCCESS &&
            isUsableName(name.data())) {
            scope[name.data()] = value;
        }
    }
    // A mistake here is the kernel's, and not the input's.
    try {
        const std::optional<Extents> items =
            own_.global.empty() ? stock.items : globalExtents(own_.global, scope);
        if (!items) {
            throw InputError("{}: its launch has no work-item at this size: use ceil", own_.place);
        }
        return grids_[arguments_] = {.items = *items,
                                     .group = localExtents(own_.local, scope),
                                     .driverChoosesGroup = own_.local.empty()};
    } catch (const InputError& error) {
        throw Error("{}", error.what());
    }
}

} // namespace speedlab
