#pragma once

#include "comparing/comparison_text.h"

namespace speedlab::console {

/// The two runs, what differs between them, a row for each pair, and the outcome.
std::string comparisonText(const RunComparison& comparison, const RunNames& names);

/// Each device's best rate for each algorithm; empty if no point has a rate.
std::string bestRatesText(const std::vector<Result>& results);

} // namespace speedlab::console
