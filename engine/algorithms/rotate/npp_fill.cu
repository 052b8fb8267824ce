#include "algorithms/rotate/npp_fill.h"

namespace speedlab {
namespace {

/// A block for each row.
__global__ void fill(uint32_t* picture, int width, const ColumnSpan* spans, uint32_t outside,
                     bool fillsInside, uint32_t inside) {
    const ColumnSpan span = spans[blockIdx.x];
    uint32_t* row = picture + size_t{blockIdx.x} * width;
    for (int x = threadIdx.x; x < (fillsInside ? span.last : span.first); x += blockDim.x) {
        row[x] = x < span.first ? outside : inside;
    }
    for (int x = width - 1 - threadIdx.x; x >= span.last; x -= blockDim.x) {
        row[x] = outside;
    }
}

} // namespace

void launchFill(cudaStream_t stream, uint32_t* picture, int width, int height, const ColumnSpan* spans,
                uint32_t outside, std::optional<uint32_t> inside) {
    fill<<<height, 256, 0, stream>>>(picture, width, spans, outside, inside.has_value(), inside.value_or(0));
}

} // namespace speedlab
