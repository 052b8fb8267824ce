#include "algorithms/nmf/cuda_kernels.h"

#include "core/base/rounding.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr unsigned blockSize = 1024;
constexpr unsigned warp = 32;

template <typename T>
__device__ T sumInWarp(T value) {
    for (unsigned distance = warp / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(~0U, value, distance);
    }
    return value;
}

template <typename T>
__global__ void __launch_bounds__(blockSize)
    update(T* __restrict__ factor, const T* __restrict__ numerator, const T* __restrict__ denominator,
           size_t count, T floor, T* explained) {
    T sum = 0;
    for (size_t i = blockIdx.x * blockSize + threadIdx.x; i < count; i += gridDim.x * blockSize) {
        const T old = factor[i];
        const T above = numerator[i];
        const T below = denominator[i];
        sum += old * (2 * above - below);
        factor[i] = above > 0 ? fmax(old * above / below, floor) : 0;
    }
    if (explained == nullptr) {
        return;
    }
    __shared__ T ofWarps[blockSize / warp];
    sum = sumInWarp(sum);
    if (threadIdx.x % warp == 0) {
        ofWarps[threadIdx.x / warp] = sum;
    }
    __syncthreads();
    if (threadIdx.x < warp) {
        sum = sumInWarp(ofWarps[threadIdx.x]);
        if (threadIdx.x == 0) {
            atomicAdd(explained, sum);
        }
    }
}

} // namespace

template <typename T>
void launchNmfUpdate(cudaStream_t stream, T* factor, const T* numerator, const T* denominator, size_t count,
                     T floor, T* explained) {
    const auto blocks = static_cast<unsigned>(std::min<size_t>(dividedUp(count, blockSize), 1024));
    update<<<blocks, blockSize, 0, stream>>>(factor, numerator, denominator, count, floor, explained);
}

template void launchNmfUpdate(cudaStream_t, float*, const float*, const float*, size_t, float, float*);
template void launchNmfUpdate(cudaStream_t, double*, const double*, const double*, size_t, double, double*);

} // namespace speedlab
