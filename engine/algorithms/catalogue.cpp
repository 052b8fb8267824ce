#include "algorithms/catalogue.h"

#include "algorithms/gemm.h"
#include "algorithms/rotate.h"
#include "core/errors.h"
#include "core/text.h"

#include <algorithm>

namespace speedlab {

const std::vector<Algorithm>& catalogue() {
    static const std::vector<Algorithm> algorithms{
        rotateAlgorithm(),
        gemmAlgorithm(),
    };
    return algorithms;
}

const Algorithm* findAlgorithm(std::string_view id) {
    const auto found = std::ranges::find(catalogue(), id, &Algorithm::id);
    return found == catalogue().end() ? nullptr : &*found;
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
