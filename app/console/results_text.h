#pragma once

#include "core/result.h"

namespace speedlab::console {

/// A table for each algorithm and precision, with the devices' names above it and the winner below.
std::string resultsText(const std::vector<Result>& results);

/// These series by their time in the last case, then those that were not right in every case. Empty for fewer
/// than two.
std::string rankingText(const std::vector<Result>& results, const std::vector<std::string>& seriesIds);

} // namespace speedlab::console
