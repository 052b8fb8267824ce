#pragma once

#include "algorithms/common/iterations/convergence.h"
#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// iterateAhead() for kernels that leave ‖r‖² of each step in `history`.
inline void iterateOn(const ClJob& job, Convergence& convergence, const cl::Buffer& history,
                      Progress& progress, const std::function<void(std::size_t)>& queueStep) {
    withReal(job.precision(), [&]<typename T>(T) {
        iterateAhead<T>(convergence, queueStep, [&](std::size_t first, std::span<T> squares) {
            job.device().read(history, first * sizeof(T), squares.size_bytes(), squares.data());
            progress();
        });
    });
}

} // namespace speedlab
