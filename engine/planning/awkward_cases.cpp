#include "planning/awkward_cases.h"

#include "core/base/errors.h"
#include "core/base/lists.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {

double effortOf(const Task& task) {
    const Work work = algorithmOf(task).estimate(task);
    return work.flops + work.bytes;
}

std::vector<Task> awkwardCases(const Algorithm& algorithm, const Task& common) {
    constexpr double mostEffort = 2e8;
    std::vector<Task> cases;
    const Conformance& known = algorithm.facts.conformance;
    const std::string sizes =
        known.awkward.sizes + (known.simulated.sizes.empty() ? "" : "," + known.simulated.sizes);
    for (const ListedSize& listed : parseSizeList(sizes)) {
        Task task = common;
        task.size = listed.size;
        try {
            algorithm.complete(task);
        } catch (const InputError&) {
            // The user's settings, such as a window or a rank, do not fit this size.
            continue;
        }
        if (cases.empty() || algorithm.definition || effortOf(task) <= mostEffort) {
            cases.push_back(task);
        }
    }
    sortBy(cases, effortOf);
    return cases;
}

} // namespace speedlab
