#include "backends/cuda/npp/fill_kernel.h"

namespace speedlab {
namespace {

/// A block for each row.
__global__ void fillOutside(uint32_t* picture, int width, const ColumnSpan* spans, uint32_t colour) {
    const ColumnSpan span = spans[blockIdx.x];
    uint32_t* row = picture + size_t{blockIdx.x} * width;
    for (int x = threadIdx.x; x < span.first; x += blockDim.x) {
        row[x] = colour;
    }
    for (int x = width - 1 - threadIdx.x; x >= span.last; x -= blockDim.x) {
        row[x] = colour;
    }
}

} // namespace

void launchFillOutside(cudaStream_t stream, uint32_t* picture, int width, int height, const ColumnSpan* spans,
                       uint32_t colour) {
    fillOutside<<<height, 256, 0, stream>>>(picture, width, spans, colour);
}

} // namespace speedlab
