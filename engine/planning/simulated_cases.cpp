#include "planning/simulated_cases.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/awkward_cases.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {

const Task& leastSimulatedCase(const std::vector<Task>& awkward) {
    const auto found = std::ranges::find_if(awkward, [](const Task& task) {
        return !task.size.extents.empty() && std::ranges::max(task.size.extents) > 4;
    });
    return found == awkward.end() ? awkward.back() : *found;
}

const Task& simulatedCase(const std::vector<Task>& awkward) {
    constexpr double mostEffort = 1.2e5;
    const std::vector<std::string> known =
        split(algorithmNamed(awkward.front().algorithm).facts.conformance.simulated.sizes, ',');
    // Sides that differ, and that each need a second tile, show the most. Else it is a size that is known to
    // be quick.
    const auto rankOf = [&](const Task& task) {
        const bool isOblong = task.size.extents.size() > 1 && std::ranges::min(task.size.extents) > 16;
        const int kind = isOblong && effortOf(task) <= mostEffort            ? 2
                         : std::ranges::count(known, toText(task.size)) != 0 ? 1
                                                                             : 0;
        return std::pair(kind, kind == 0 ? -effortOf(task) : effortOf(task));
    };
    return *std::ranges::max_element(awkward, {}, rankOf);
}

Values settingsForFewerSteps(const Algorithm& algorithm, const Task& task) {
    Values shortcuts;
    for (const auto& [name, text] : algorithm.facts.conformance.simulated.settings) {
        Task brief = task;
        brief.settings[name] = std::ranges::find(algorithm.parameters, name, &Parameter::name)->parse(text);
        if (algorithm.estimate(brief).bytes < algorithm.estimate(task).bytes) {
            shortcuts[name] = brief.settings[name];
        }
    }
    return shortcuts;
}

std::optional<Task> roundCase(const Algorithm& algorithm, const Task& common) {
    constexpr double mostEffort = 7e5;
    constexpr double mostElements = 4096;
    if (std::ranges::count(algorithm.sizeForms, "N") == 0) {
        return std::nullopt;
    }
    // A third extent is one that is summed over. It is kept short, so that the other two fill the largest
    // tiles.
    const bool hasDepth = std::ranges::any_of(
        algorithm.sizeForms, [](const std::string& form) { return split(form, 'x').size() == 3; });
    std::optional<Task> smallest;
    for (std::uint64_t side = 4096; side >= 16; side /= 2) {
        Task task = common;
        task.size = hasDepth ? Size{{side, side, 16}} : Size{{side}};
        try {
            algorithm.complete(task);
        } catch (const InputError&) {
            // The user's settings, such as a window or a rank, do not fit this size.
            continue;
        }
        // Each element costs a work-item, which is slow to start.
        const double elements =
            algorithm.estimate(task).largestArray / static_cast<double>(bytesOf(task.precision));
        if (effortOf(task) <= mostEffort && (hasDepth || elements <= 2 * mostElements)) {
            return task;
        }
        smallest = task;
    }
    return smallest;
}

} // namespace speedlab
