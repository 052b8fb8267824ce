#pragma once

#include "backends/opencl/driver/api.h"

#include <string>
#include <vector>

/// The system's ICD loader, held to the drivers that a job needs, so that no other can crash its process.
namespace speedlab {

/// Starts the loader with these libraries alone. It reads its settings once, so only the first call counts.
void loadDrivers(const std::vector<std::string>& libraries);

/// That library's platforms, in its own order. It is loaded alone, unless loadDrivers() came first.
/// Throws Error.
std::vector<cl_platform_id> platformsOf(const std::string& library);

} // namespace speedlab
