#include "algorithms/vector_add/cuda_kernels.h"

#include "core/base/rounding.h"

namespace speedlab {
namespace {

constexpr unsigned addThreads = 256;

template <typename T>
__global__ void naiveAdd(const T* a, const T* b, T* sum, size_t count) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}

} // namespace

template <typename T>
void launchNaiveAdd(cudaStream_t stream, const T* a, const T* b, T* sum, size_t count) {
    naiveAdd<<<static_cast<unsigned>(dividedUp(count, addThreads)), addThreads, 0, stream>>>(a, b, sum,
                                                                                             count);
}

template void launchNaiveAdd(cudaStream_t, const float*, const float*, float*, size_t);
template void launchNaiveAdd(cudaStream_t, const double*, const double*, double*, size_t);

} // namespace speedlab
