#pragma once

#include "planning/plan.h"

/// Measuring a device's profile, and remembering it.
namespace speedlab {

/// Of under a minute. Throws an InputError unless the device has probes.
Plan profilePlan(const Device& device);

/// Remembers the device's rows among these, if they are all of its plan's. The last-level cache that they
/// show then holds for every device of that hardware.
void keepProfile(const Device& device, const std::vector<Result>& results);

/// Empty if there is none for this device and driver.
std::vector<Result> rememberedProfile(const Device& device);

/// 0 if no profile has shown one.
std::uint64_t measuredCacheBytesOf(const Device& device);

} // namespace speedlab
