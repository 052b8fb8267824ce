#include "algorithms/norm/cuda_kernels.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace speedlab {
namespace {

/// With the absolute values in the operator and not in an iterator, CUB keeps its vector loads.
struct AddMagnitudes {
    template <typename T>
    __device__ T operator()(T left, T right) const {
        return fabs(left) + fabs(right);
    }
};

struct RowStart {
    int columns;

    __host__ __device__ int operator()(int row) const { return row * columns; }
};

} // namespace

template <typename T>
cudaError_t cubRowSums(void* workspace, size_t& bytes, const T* a, T* sums, int rows, int columns,
                       cudaStream_t stream) {
    const auto starts = thrust::make_transform_iterator(thrust::make_counting_iterator(0), RowStart{columns});
    return cub::DeviceSegmentedReduce::Reduce(workspace, bytes, a, sums, rows, starts, starts + 1,
                                              AddMagnitudes{}, T{0}, stream);
}

template <typename T>
cudaError_t cubLargest(void* workspace, size_t& bytes, const T* values, T* largest, int count,
                       cudaStream_t stream) {
    return cub::DeviceReduce::Max(workspace, bytes, values, largest, count, stream);
}

template cudaError_t cubRowSums(void*, size_t&, const float*, float*, int, int, cudaStream_t);
template cudaError_t cubRowSums(void*, size_t&, const double*, double*, int, int, cudaStream_t);
template cudaError_t cubLargest(void*, size_t&, const float*, float*, int, cudaStream_t);
template cudaError_t cubLargest(void*, size_t&, const double*, double*, int, cudaStream_t);

} // namespace speedlab
