#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace speedlab {

/// T is float or unsigned. With no workspace, it only says how large that must be.
/// CUB picks its tiles by the count's type, and those for 64 bits are the faster on an H100.
template <typename T>
cudaError_t cubSort(void* workspace, std::size_t& bytes, const T* keys, T* sorted, std::size_t count,
                    cudaStream_t stream);

} // namespace speedlab
