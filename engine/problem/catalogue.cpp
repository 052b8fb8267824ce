#include "problem/catalogue.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "found/algorithms.h"

#include <algorithm>

namespace speedlab {

const std::vector<Algorithm>& catalogue() {
    static const std::vector<Algorithm> algorithms = [] {
        std::vector<Algorithm> found = foundAlgorithms();
        std::ranges::stable_sort(found, {},
                                 [](const Algorithm& algorithm) { return algorithm.facts.position; });
        return found;
    }();
    return algorithms;
}

const Algorithm& showcaseFor(Algorithm::Operand operand) {
    const auto found = std::ranges::find_if(catalogue(), [operand](const Algorithm& algorithm) {
        return algorithm.facts.isShowcase && algorithm.operand == operand;
    });
    return found == catalogue().end() ? catalogue().front() : *found;
}

const Algorithm* findAlgorithm(std::string_view id) {
    for (const std::vector<Algorithm>* list : {&catalogue(), &probes()}) {
        if (const auto found = std::ranges::find(*list, id, &Algorithm::id); found != list->end()) {
            return &*found;
        }
    }
    return nullptr;
}

const Algorithm& algorithmNamed(std::string_view id) {
    if (const Algorithm* algorithm = findAlgorithm(id)) {
        return *algorithm;
    }
    std::vector<std::string> ids;
    for (const Algorithm& algorithm : catalogue()) {
        ids.push_back(algorithm.id);
    }
    throw InputError("unknown algorithm '{}': choose from {}", id, joined(ids));
}

} // namespace speedlab
