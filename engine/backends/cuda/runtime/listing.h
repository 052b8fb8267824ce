#pragma once

#include "core/device.h"

namespace speedlab {

/// The GPUs as cuda:N with their properties, or a problem that says why there are none.
Inventory listCudaDevices();

} // namespace speedlab
