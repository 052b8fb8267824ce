#include "algorithms/sort/cuda_kernels.h"

#include <cub/device/device_radix_sort.cuh>

namespace speedlab {

template <typename T>
cudaError_t cubSort(void* workspace, size_t& bytes, const T* keys, T* sorted, size_t count,
                    cudaStream_t stream) {
    return cub::DeviceRadixSort::SortKeys(workspace, bytes, keys, sorted, count, 0, 32, stream);
}

template cudaError_t cubSort(void*, size_t&, const float*, float*, size_t, cudaStream_t);
template cudaError_t cubSort(void*, size_t&, const unsigned*, unsigned*, size_t, cudaStream_t);

} // namespace speedlab
