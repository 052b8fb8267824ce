#pragma once

#include "backends/opencl/driver/api.h"
#include "core/device.h"

namespace speedlab {

/// Every property of property_table.h that the driver answers.
std::vector<Property> propertiesOf(cl_platform_id platform);
std::vector<Property> propertiesOf(cl_device_id device);

} // namespace speedlab
