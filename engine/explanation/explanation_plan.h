#pragma once

#include "explanation/explanation.h"
#include "planning/setup.h"

#include "core/device.h"

namespace speedlab {

/// For the set-up's algorithm, settings and kernel, as that OpenCL variant; `setup.on` is not read. Without a
/// size, faults are looked for at an awkward one, and accesses are counted at a round one. Throws InputError.
ExplanationPlan makeExplanationPlan(Setup setup, const std::string& variant, const Inventory& inventory);

/// Counts a stock variant, with its default parameters, at the case at which `plan` counts. Throws
/// InputError.
ExplanationPlan makeContrastPlan(const ExplanationPlan& plan, const std::string& variant,
                                 const Inventory& inventory);

} // namespace speedlab
