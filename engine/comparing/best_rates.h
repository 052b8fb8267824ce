#pragma once

#include "report/suite_tables.h"

namespace speedlab {

/// Algorithms down and devices across, each cell with the highest rate of any variant in any case. Unlike
/// times, these can be set side by side where the sizes differ.
struct BestRates {
    TextTable table;
    /// By row and column: the rate over the best of its row, and the point that reached it.
    std::map<std::pair<std::size_t, std::size_t>, std::pair<double, Result>> cells{};
};

BestRates bestRatesOf(const std::vector<Result>& results);

} // namespace speedlab
