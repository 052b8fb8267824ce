#include "algorithms/scan/cuda_kernels.h"

#include <cub/device/device_scan.cuh>

namespace speedlab {

template <typename T>
cudaError_t cubScan(void* workspace, size_t& bytes, const T* x, T* sums, int count, bool isExclusive,
                    cudaStream_t stream) {
    return isExclusive ? cub::DeviceScan::ExclusiveSum(workspace, bytes, x, sums, count, stream)
                       : cub::DeviceScan::InclusiveSum(workspace, bytes, x, sums, count, stream);
}

template cudaError_t cubScan(void*, size_t&, const float*, float*, int, bool, cudaStream_t);
template cudaError_t cubScan(void*, size_t&, const double*, double*, int, bool, cudaStream_t);
template cudaError_t cubScan(void*, size_t&, const unsigned*, unsigned*, int, bool, cudaStream_t);

} // namespace speedlab
