#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace speedlab {

/// The columns of a row from `first` up to, but without, `last`.
struct ColumnSpan {
    int first;
    int last;
};

/// Queues the filling of each row of the picture outside its span.
void launchFillOutside(cudaStream_t stream, std::uint32_t* picture, int width, int height,
                       const ColumnSpan* spans, std::uint32_t colour);

} // namespace speedlab
