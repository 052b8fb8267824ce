#pragma once

#include <string>

/// OpenCL drivers compile into a cache folder. Where they cannot write there, PoCL offers no device or builds
/// no kernel, and does not say why.
namespace speedlab {

/// Why drivers cannot write to their cache now, naming the folder; empty if they can.
std::string driverCacheObstacle();

/// If there is an obstacle, moves this process's cache to a private temporary folder. To be called before a
/// driver is loaded. Returns what the user should be told; empty if all is well.
std::string ensureDriverCache();

} // namespace speedlab
