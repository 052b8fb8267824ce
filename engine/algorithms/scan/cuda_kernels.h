#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace speedlab {

/// T is float, double or unsigned. With no workspace, it only says how large that must be.
template <typename T>
cudaError_t cubScan(void* workspace, std::size_t& bytes, const T* x, T* sums, int count, bool isExclusive,
                    cudaStream_t stream);

} // namespace speedlab
