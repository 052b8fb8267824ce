#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

/// T is float or double.
namespace speedlab {

/// These two are CUB's, and take their workspace as it does: with none, they only say how large it must be.
/// Queues the sums of each row's absolute values.
template <typename T>
cudaError_t cubRowSums(void* workspace, std::size_t& bytes, const T* a, T* sums, int rows, int columns,
                       cudaStream_t stream);
template <typename T>
cudaError_t cubLargest(void* workspace, std::size_t& bytes, const T* values, T* largest, int count,
                       cudaStream_t stream);

} // namespace speedlab
