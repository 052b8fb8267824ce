#include "problem/file/schedule.h"

#include "core/base/errors.h"

#include <numeric>

namespace speedlab {

std::optional<std::array<std::size_t, 3>> globalExtents(const std::vector<Expression>& global,
                                                        const Scope& scope) {
    constexpr double mostWorkItems = 0x1p36;
    std::array<std::size_t, 3> extents{};
    double workItems = 1;
    for (std::size_t axis = 0; axis < global.size(); ++axis) {
        extents.at(axis) = global[axis].count(scope);
        workItems *= static_cast<double>(extents.at(axis));
    }
    if (workItems > mostWorkItems) {
        throw InputError("{}: the launch would have {} work-items, and may have {}", global.back().place,
                         workItems, mostWorkItems);
    }
    return workItems == 0 ? std::nullopt : std::optional(extents);
}

std::array<std::size_t, 3> localExtents(const std::vector<Expression>& local, const Scope& scope) {
    constexpr std::int64_t longest = 1 << 16;
    std::array<std::size_t, 3> extents{};
    for (std::size_t axis = 0; axis < local.size(); ++axis) {
        extents.at(axis) = static_cast<std::size_t>(local[axis].whole(scope, 1, longest));
    }
    return extents;
}

Schedule::Schedule(const ProblemFile& file, const VariantSpec& variant, Scope scope)
    : finalBuffers(file.buffers.size()) {
    std::iota(finalBuffers.begin(), finalBuffers.end(), 0);
    add(file, variant.steps, scope);
}

void Schedule::count(const StepSpec& step) {
    if (++steps_ > mostSteps) {
        throw InputError("{}: there are more than {} launches and passes of loops: does every loop end?",
                         step.place, mostSteps);
    }
}

void Schedule::add(const ProblemFile& file, const std::vector<StepSpec>& steps, Scope& scope) {
    for (const StepSpec& step : steps) {
        count(step);
        step.loop ? addLoop(file, step, scope) : addLaunch(file, step, scope);
    }
}

void Schedule::addLoop(const ProblemFile& file, const StepSpec& step, Scope& scope) {
    const StepSpec::Loop& loop = *step.loop;
    const auto indexOf = [&](std::size_t side) { return file.indexOf(loop.swap[side]); };
    if (!loop.swap.empty()) {
        const Shape first = file.buffers[indexOf(0)].shapeIn(scope);
        const Shape second = file.buffers[indexOf(1)].shapeIn(scope);
        if (first.rows * first.columns != second.rows * second.columns) {
            throw InputError("{}.swap: '{}' has {} elements and '{}' has {}", step.place, loop.swap[0],
                             first.rows * first.columns, loop.swap[1], second.rows * second.columns);
        }
    }
    const double from = loop.from.value(scope);
    double& variable = scope[loop.variable] = from;
    // The passes come first, so that a loop that never ends is refused before its launches are made.
    std::vector<double> passes;
    while (loop.condition.value(scope) != 0) {
        count(step);
        passes.push_back(variable);
        variable = loop.next.value(scope);
        if (variable == passes.back()) {
            throw InputError("{}: the loop never ends, since {} stays at {}", loop.next.place, loop.variable,
                             variable);
        }
    }
    for (const double pass : passes) {
        variable = pass;
        add(file, step.body, scope);
        if (!loop.swap.empty()) {
            std::swap(finalBuffers[indexOf(0)], finalBuffers[indexOf(1)]);
        }
    }
    scope.erase(loop.variable);
}

void Schedule::addLaunch(const ProblemFile& file, const StepSpec& step, const Scope& scope) {
    const auto global = globalExtents(step.global, scope);
    if (!global) {
        return;
    }
    const auto valueOf = [&](const ArgumentSpec& argument) {
        switch (argument.kind) {
        case ArgumentSpec::Kind::Buffer:
            return static_cast<double>(finalBuffers[file.indexOf(argument.value.text)]);
        case ArgumentSpec::Kind::Int:
            return static_cast<double>(argument.value.whole(scope, INT32_MIN, INT32_MAX));
        case ArgumentSpec::Kind::Local:
            return static_cast<double>(std::max<std::size_t>(argument.value.count(scope), 1));
        case ArgumentSpec::Kind::Float:
        case ArgumentSpec::Kind::Double:
            break;
        }
        return argument.value.value(scope);
    };
    Launch launch{.spec = &step, .global = *global, .local = localExtents(step.local, scope)};
    for (const ArgumentSpec& argument : step.arguments) {
        launch.arguments.push_back({argument.kind, valueOf(argument)});
    }
    launches.push_back(std::move(launch));
}

} // namespace speedlab
