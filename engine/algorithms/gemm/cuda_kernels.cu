#include "algorithms/gemm/cuda_kernels.h"

#include "core/base/rounding.h"

namespace speedlab {
namespace {

constexpr unsigned blockSide = 16;

/// A thread for each element of C. The blocks are numbered in one dimension, the only one whose limit is high
/// enough for any shape.
template <typename T>
__global__ void naiveGemm(const T* a, const T* b, T* c, size_t m, size_t n, size_t k, unsigned blocksAcross) {
    const size_t row = size_t{blockIdx.x / blocksAcross} * blockSide + threadIdx.y;
    const size_t column = size_t{blockIdx.x % blocksAcross} * blockSide + threadIdx.x;
    if (row < m && column < n) {
        T sum = 0;
        for (size_t i = 0; i < k; ++i) {
            sum += a[row * k + i] * b[i * n + column];
        }
        c[row * n + column] = sum;
    }
}

} // namespace

template <typename T>
void launchNaiveGemm(cudaStream_t stream, const T* a, const T* b, T* c, size_t m, size_t n, size_t k) {
    const auto across = static_cast<unsigned>(dividedUp(n, blockSide));
    const auto down = static_cast<unsigned>(dividedUp(m, blockSide));
    naiveGemm<<<across * down, dim3(blockSide, blockSide), 0, stream>>>(a, b, c, m, n, k, across);
}

template void launchNaiveGemm(cudaStream_t, const float*, const float*, float*, size_t, size_t, size_t);
template void launchNaiveGemm(cudaStream_t, const double*, const double*, double*, size_t, size_t, size_t);
template void launchNaiveGemm(cudaStream_t, const unsigned*, const unsigned*, unsigned*, size_t, size_t,
                              size_t);

} // namespace speedlab
