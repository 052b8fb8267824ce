#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "backends/opencl/split/independent_bands.h"

namespace speedlab {

inline void narrowAddition(AddProblem& part, std::size_t first, std::size_t count) {
    for (Matrix* vector : {&part.a, &part.b, &part.sum}) {
        *vector = bandOf(*vector, first, count, 1);
    }
    part.count = count;
}

inline std::unique_ptr<Run> splitAddition(const std::vector<ClJob>& members, const ClVariant& variant,
                                          Problem& problem) {
    auto& whole = dynamic_cast<AddProblem&>(problem);
    return std::make_unique<IndependentBands<AddProblem, narrowAddition>>(members, variant, whole,
                                                                          whole.count);
}

} // namespace speedlab
