#pragma once

#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/algorithm.h"

namespace speedlab {

/// Throws Unsupported if a device with that much memory cannot hold the job.
inline void requireDeviceMemory(const Work& work, std::uint64_t memoryBytes) {
    if (const auto limit = static_cast<double>(memoryBytes); work.footprint > limit) {
        throw Unsupported("too large for the device: the data takes {}, and its memory is {}",
                          formatBytes(work.footprint), formatBytes(limit));
    }
}

} // namespace speedlab
