#pragma once

#include "planning/suites/suite.h"

namespace speedlab {

struct RepeatRequest {
    /// DEVICE or DEVICE/VARIANT, in place of the file's devices; empty for the same or the best ones.
    std::vector<std::string> on{};
    /// Where to look for input files, which must have the recorded names and content.
    std::vector<std::string> folders{};
};

struct Repetition {
    /// Only of built-in algorithms and their stock kernels. It has one run at least.
    Suite suite;
    /// What was left out or replaced, and why.
    std::vector<std::string> notes{};
};

/// The runs that measure the cases of saved results on this machine. Throws an InputError for an unknown
/// device, or if nothing can be repeated.
Repetition repetitionOf(const ResultSet& saved, const RepeatRequest& request, const Inventory& inventory);

} // namespace speedlab
