#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace speedlab {

/// Queues the counting of RGBA pixels: 256 counts of red, then of green, then of blue. With a null workspace
/// it only sets `bytes`.
cudaError_t cubHistogram(void* workspace, std::size_t& bytes, const std::uint8_t* pixels, int count,
                         std::uint32_t* counts, cudaStream_t stream);

} // namespace speedlab
