#pragma once

#include "runner/suite.h"
#include "runner/suite_tables.h"

/// The benchmark of our kernels against the vendors' libraries.
namespace speedlab {

/// The suite `peers` for that OpenCL device, or for the best one: at sizes for its type, our kernel and its
/// peers take turns. Throws InputError.
Suite peersSuite(const Inventory& inventory, const std::string& device);

/// A row for each run of peersSuite(), from its results: both times, the ratio, and our share of the measured
/// peak.
TextTable peersTable(const std::vector<std::vector<Result>>& resultsByRun);

/// Gives the set-up the size at which the benchmark runs that algorithm on such a device.
void fillInBenchmarkSize(Setup& setup, const Series& series);

} // namespace speedlab
