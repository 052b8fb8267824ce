#pragma once

#include "core/result.h"

namespace speedlab::console {

/// A table for each algorithm and precision, with the devices' names above it and the winner below.
std::string resultsText(const std::vector<Result>& results);

} // namespace speedlab::console
