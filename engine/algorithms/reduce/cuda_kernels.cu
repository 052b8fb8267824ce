#include "algorithms/reduce/cuda_kernels.h"

#include <cub/device/device_reduce.cuh>

namespace speedlab {

template <typename T>
cudaError_t cubSum(void* workspace, size_t& bytes, const T* x, T* sum, int count, cudaStream_t stream) {
    return cub::DeviceReduce::Sum(workspace, bytes, x, sum, count, stream);
}

template cudaError_t cubSum(void*, size_t&, const float*, float*, int, cudaStream_t);
template cudaError_t cubSum(void*, size_t&, const double*, double*, int, cudaStream_t);
template cudaError_t cubSum(void*, size_t&, const unsigned*, unsigned*, int, cudaStream_t);

} // namespace speedlab
