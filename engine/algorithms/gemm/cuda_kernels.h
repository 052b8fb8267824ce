#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace speedlab {

/// Queues C = A B for row-major A of m × k and B of k × n. T is float, double or unsigned.
template <typename T>
void launchNaiveGemm(cudaStream_t stream, const T* a, const T* b, T* c, std::size_t m, std::size_t n,
                     std::size_t k);

} // namespace speedlab
