#pragma once

#include "core/device.h"

namespace speedlab {

/// The devices that a name stands for:
/// - an id; a backend, for its best device; or "all";
/// - "opencl:0.0:4", a partition of 4 compute units, or "opencl:0.0:all" for those of 1, 2, 4 and so on;
/// - "opencl:0.0+opencl:1.0", OpenCL devices that share each job.
/// Throws an InputError that says what there is.
std::vector<Device> chooseDevices(const std::string& name, const Inventory& inventory);

/// The compute units of the partitions that "ID:all" stands for; none if the device cannot be divided.
std::vector<std::int64_t> partitionSizesOf(const Device& device);

} // namespace speedlab
