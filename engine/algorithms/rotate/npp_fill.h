#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <optional>

namespace speedlab {

/// The columns of a row from `first` up to, but without, `last`.
struct ColumnSpan {
    int first;
    int last;
};

/// Queues the filling of each row of the image outside its span, and within it if there is a colour for
/// that.
void launchFill(cudaStream_t stream, std::uint32_t* picture, int width, int height, const ColumnSpan* spans,
                std::uint32_t outside, std::optional<std::uint32_t> inside);

} // namespace speedlab
