#pragma once

#include "backends/opencl/runtime/cl_device.h"
#include "worker/progress.h"

namespace speedlab {

/// Cuts long work into bands of rows, each a launch of a fraction of a second: progress is reported between
/// them, and no display's watchdog resets the GPU. Work that proves short is launched whole from then on.
class Bands {
public:
    /// `launch` queues the rows [first, first + count). `operations` is what one row takes.
    Bands(ClDevice& device, std::size_t rows, double operations,
          std::function<void(std::size_t first, std::size_t count)> launch);

    void run(Progress& progress);

    /// The band of a buffer that holds `rowBytes` for each row. A kernel sees it as a whole, smaller,
    /// problem.
    cl::Buffer cut(const cl::Buffer& buffer, std::size_t rowBytes, std::size_t first,
                   std::size_t count) const;

private:
    ClDevice& device_;
    std::size_t rows_;
    /// Bands start at multiples of this, where any buffer of 4-byte elements may be cut.
    std::size_t granule_;
    double secondsPerRow_;
    std::function<void(std::size_t, std::size_t)> launch_;
};

} // namespace speedlab
