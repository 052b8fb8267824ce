#pragma once

#include "planning/plan.h"
#include "problem/algorithm.h"

namespace speedlab {

/// The series that one --on names: DEVICE or DEVICE/VARIANT, where a backend's name stands for its best
/// device and "all" for every device or variant. Throws an InputError that lists what there is.
std::vector<Series> chooseSeries(const std::string& choice, const Setup& setup, const Inventory& inventory);

/// The variant of that name whose kernel can be edited; for none, `naive`, or a problem's first. Throws
/// InputError.
VariantInfo editableVariant(const Algorithm& algorithm, const std::string& name, const Inventory& inventory);

/// Where a problem's reference runs: on a CPU if there is one. Null without an OpenCL device.
const Device* referenceDevice(const Inventory& inventory);

} // namespace speedlab
