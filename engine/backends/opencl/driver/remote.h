#pragma once

#include "core/device.h"

/// The helper's side of devices on other machines, which PoCL's remote driver makes look like its own.
namespace speedlab {

/// The device at a remote Device::address; nothing if the server has only devices before it. Throws Error.
Inventory listRemoteDevice(const std::vector<std::string>& address);

/// Has the client connect to the servers of all remote members of the address, and returns the address that
/// the members then have in this process. Call it once, before any driver is loaded. From then on, a lost
/// server fails the job and ends the helper. Throws Error.
std::vector<std::string> connectRemotes(std::vector<std::string> address);

/// Throws an Error that names the server, if one has been lost.
void requireRemotesAlive();

} // namespace speedlab
