#pragma once

#include "discovery/opencl_drivers.h"

#include <atomic>

/// Devices on other machines, through PoCL-Remote.
namespace speedlab {

/// The servers' devices as remote:N, in the order given, and a problem for each server that has none, whose
/// source is "remote HOST:PORT". The client is $SPEEDLAB_REMOTE_DRIVER, or else a PoCL among `drivers`.
Inventory listRemoteDevices(const std::vector<std::string>& servers, const std::vector<OpenClDriver>& drivers,
                            const std::atomic<bool>& stop);

} // namespace speedlab
