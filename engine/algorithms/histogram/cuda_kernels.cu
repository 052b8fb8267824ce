#include "algorithms/histogram/cuda_kernels.h"

#include <cub/device/device_histogram.cuh>

namespace speedlab {
namespace {

#if CUB_VERSION >= 300000
template <typename T>
using PerChannel = cuda::std::array<T, 3>;
#else
template <typename T>
using PerChannel = T[3];
#endif

} // namespace

cudaError_t cubHistogram(void* workspace, size_t& bytes, const uint8_t* pixels, int count, uint32_t* counts,
                         cudaStream_t stream) {
    PerChannel<uint32_t*> histograms{counts, counts + 256, counts + 512};
    PerChannel<int> boundaries{257, 257, 257};
    PerChannel<int> lowest{0, 0, 0};
    PerChannel<int> highest{256, 256, 256};
    return cub::DeviceHistogram::MultiHistogramEven<4, 3>(workspace, bytes, pixels, histograms, boundaries,
                                                          lowest, highest, count, stream);
}

} // namespace speedlab
