#pragma once

#include "backends/opencl/driver/api.h"
#include "core/device.h"

#include <string>
#include <vector>

/// One driver's library at a time, whatever else the system's loader knows.
namespace speedlab {

/// Its platforms, numbered from opencl:0, and their devices with every property.
Inventory listDriver(const std::string& library);

/// The words in a Device::address: library, platform, device, and the compute units of a partition or 0 for
/// all.
constexpr std::size_t addressWords = 4;

/// Throws Error.
cl::Device deviceAt(const std::vector<std::string>& address);

} // namespace speedlab
