#pragma once

#include "planning/plan.h"

/// What a device can do at best, as measured by the probes and never derived from its properties.
namespace speedlab {

struct Peaks {
    /// On the ordinary cores; tensor cores can exceed them.
    Figure f32Gflops;
    Figure f64Gflops;
    Figure memoryGbytesPerSecond;
    /// Empty where the device works on the host's own memory.
    Figure uploadGbytesPerSecond;
    Figure downloadGbytesPerSecond;
    /// Of the smallest job, from its launch until the host knows that it is done.
    Figure launchSeconds;
};

/// A power of two far beyond the cache, and well within the memory.
std::uint64_t streamedBytesOf(const Device& device);

/// This plan and the next need Device::hasProbes(). One point. If it is ok, values["text"] holds the greeting
/// that the device wrote.
Plan selfTestPlan(const Device& device);

/// A few points, of some seconds in all.
Plan peaksPlan(const Device& device);

/// From the results of peaksPlan(). A whole set is also remembered for this device and driver.
Peaks keepPeaks(const Device& device, const std::vector<Result>& results);

std::optional<Peaks> rememberedPeaks(const Device& device);

/// The next plan that wants them measures them again.
void forgetPeaks(const Device& device);

} // namespace speedlab
