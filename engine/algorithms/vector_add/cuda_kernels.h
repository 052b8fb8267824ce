#pragma once

#include <cstddef>
#include <cuda_runtime_api.h>

namespace speedlab {

/// Queues sum = a + b, for T float or double.
template <typename T>
void launchNaiveAdd(cudaStream_t stream, const T* a, const T* b, T* sum, std::size_t count);

} // namespace speedlab
