#pragma once

#include "algorithms/common/vectors/summands.h"
#include "core/base/vectorised.h"

namespace speedlab {

template <typename T>
SPEEDLAB_VECTORISED RunningSum<T> sumOfElements(const T* x, std::size_t first, std::size_t last) {
    RunningSum<T> sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = first; i < last; ++i) {
        sum += x[i];
    }
    return sum;
}

} // namespace speedlab
