#pragma once

#include "planning/suites/suite.h"

/// The benchmark of our kernels against the vendors' libraries.
namespace speedlab {

/// It is made for the machine at hand, and so is not among builtInSuites().
constexpr const char* peersName = "peers";

/// The suite `peers` for that OpenCL device, or for the best one: at sizes for its type, our kernel and its
/// peers take turns. Throws InputError.
Suite peersSuite(const Inventory& inventory, const std::string& device);

/// Gives the set-up the size at which the benchmark runs that algorithm on such a device.
void fillInBenchmarkSize(Setup& setup, const Series& series);

} // namespace speedlab
