#pragma once

#include "planning/plan.h"

namespace speedlab {

/// The series, with one for each of the set-up's kernels in place of the first OpenCL variant. Throws
/// InputError.
std::vector<Series> withKernels(const std::vector<Series>& all, const Setup& setup,
                                const Inventory& inventory);

} // namespace speedlab
