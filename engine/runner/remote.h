#pragma once

#include "runner/opencl_drivers.h"

#include <atomic>

/// Devices on other machines, through PoCL-Remote.
namespace speedlab {

/// The HOST:PORT in `text`, in one spelling. Contacts nothing. Throws an InputError that says what is wrong.
std::string parseRemoteAddress(std::string_view text);

/// The servers' devices as remote:N, in the order given, and a problem for each server that has none, whose
/// source is "remote HOST:PORT". The client is $SPEEDLAB_REMOTE_DRIVER, or else a PoCL among `drivers`.
Inventory listRemoteDevices(const std::vector<std::string>& servers, const std::vector<OpenClDriver>& drivers,
                            const std::atomic<bool>& stop);

} // namespace speedlab
