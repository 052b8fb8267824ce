#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace speedlab {

/// Queues the update of a factor's elements, as nmfUpdated() defines it. Unless `explained` is null, their
/// nmfExplained() is added to it. T is float or double.
template <typename T>
void launchNmfUpdate(cudaStream_t stream, T* factor, const T* numerator, const T* denominator,
                     std::size_t count, T floor, T* explained);

} // namespace speedlab
