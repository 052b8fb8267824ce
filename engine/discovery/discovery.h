#pragma once

#include "core/device.h"

#include <atomic>

namespace speedlab {

/// Asks every backend, and each OpenCL driver in a process of its own, all at once. Blocks for at most 9 s:
/// a driver that crashes or hangs becomes a problem, and the others are listed.
/// Of other machines, only the PoCL-Remote servers in `remotes` (HOST:PORT) are contacted.
Inventory discoverDevices(const std::atomic<bool>& stop, const std::vector<std::string>& remotes = {});

} // namespace speedlab
