#pragma once

#include "algorithms/common/iterations/convergence.h"
#include "backends/cuda/runtime/cuda_run.h"

namespace speedlab {

/// iterateAhead() for work that leaves ‖r‖² of each step in `history`, on the device.
template <typename T>
void iterateOn(CudaDevice& device, Convergence& convergence, const T* history, Progress& progress,
               const std::function<void(std::size_t)>& queueStep) {
    iterateAhead<T>(convergence, queueStep, [&](std::size_t first, std::span<T> squares) {
        require(cudaMemcpyAsync(squares.data(), history + first, squares.size_bytes(), cudaMemcpyDeviceToHost,
                                device.stream()),
                "cudaMemcpyAsync");
        device.finish();
        progress();
    });
}

} // namespace speedlab
