#include "backends/opencl/runtime/bands.h"

#include <algorithm>

namespace speedlab {

Bands::Bands(ClDevice& device, std::size_t rows, double operations,
             std::function<void(std::size_t, std::size_t)> launch)
    : device_(device), rows_(rows), granule_(std::max<std::size_t>(device.traits().alignment / 4, 32)),
      // The first guess is a slow device of its kind.
      secondsPerRow_(operations / (device.traits().isCpu() ? 2e9 : 1e10)), launch_(std::move(launch)) {}

void Bands::run(Progress& progress) {
    // Some watchdogs reset the GPU after half a second.
    const double longestSeconds = device_.traits().hasWatchdog ? 0.1 : 2;
    const auto fitsWhole = [&] { return secondsPerRow_ * static_cast<double>(rows_) <= 2 * longestSeconds; };
    if (fitsWhole()) {
        launch_(0, rows_);
        return;
    }
    for (std::size_t first = 0; first < rows_;) {
        const auto wanted =
            static_cast<std::size_t>(std::min(longestSeconds / secondsPerRow_, static_cast<double>(rows_)));
        const std::size_t count =
            std::min(std::max(wanted / granule_, std::size_t{1}) * granule_, rows_ - first);
        const double seconds = secondsOf([&] {
            launch_(first, count);
            device_.queue().finish();
        });
        // A short last band is mostly launch overhead, and says little about the rate.
        if (first == 0 || count >= wanted / 2 || seconds < secondsPerRow_ * static_cast<double>(count)) {
            secondsPerRow_ = seconds / static_cast<double>(count);
        }
        first += count;
        progress();
    }
    if (fitsWhole()) {
        device_.noteOneOff();
    }
}

cl::Buffer Bands::cut(const cl::Buffer& buffer, std::size_t rowBytes, std::size_t first,
                      std::size_t count) const {
    if (count == rows_) {
        return buffer;
    }
    // OpenCL has no sub-buffer of a sub-buffer, so the band is cut from the parent.
    const cl::Memory parent = buffer.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>();
    const cl_buffer_region region{buffer.getInfo<CL_MEM_OFFSET>() + first * rowBytes, count * rowBytes};
    return cl::Buffer(parent() != nullptr ? parent() : buffer(), true)
        .createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

} // namespace speedlab
