#pragma once

#include "planning/plan.h"

namespace speedlab {

/// The series that one --on names: DEVICE or DEVICE/VARIANT, where a backend's name stands for its best
/// device and "all" for every device or variant. Throws an InputError that lists what there is.
std::vector<Series> chooseSeries(const std::string& choice, const Setup& setup, const Inventory& inventory);

} // namespace speedlab
