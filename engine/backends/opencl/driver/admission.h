#pragma once

#include "backends/opencl/driver/traits.h"
#include "worker/admission.h"

namespace speedlab {

/// Throws Unsupported if the device lacks the job's precision, or the memory for it.
inline void requireFit(const Traits& traits, const Job& job, const Work& work) {
    if (job.task.precision == Precision::F64 && !traits.hasF64) {
        throw Unsupported("the device has no f64");
    }
    if (const auto limit = static_cast<double>(traits.largestBuffer); work.largestArray > limit) {
        throw Unsupported("too large for the device: it needs a buffer of {}, and the largest allowed is {}",
                          formatBytes(work.largestArray), formatBytes(limit));
    }
    requireDeviceMemory(work, traits.memoryBytes);
}

} // namespace speedlab
