#pragma once

#include "planning/suites/suite.h"

#include <set>

/// The tables that a suite adds to its results, as text for any view.
namespace speedlab {

struct TextTable {
    /// What the figures are, in a sentence or two.
    std::string caption;
    std::vector<std::string> headings;
    /// As wide as the headings, and each led by its label. An empty cell was not measured.
    std::vector<std::vector<std::string>> rows;
    /// The speedup that a cell states, by its row and column.
    std::map<std::pair<std::size_t, std::size_t>, double> speedups{};
    /// The cells that tell of a wrong answer or a failure.
    std::set<std::pair<std::size_t, std::size_t>> faults{};
};

/// Sizes across; down, first the series of this run, then the published rows, marked as historical.
TextTable publishedBeside(const Published& published, const std::vector<Result>& results);

/// Devices across and cases down, with the speedup and rate of each device's fastest variant, and any variant
/// that went wrong. The last row is the geometric mean, for the devices that took part in every case, over
/// the cases that all of those finished.
/// One that is unfinished, or has a cancelled point, says so and has no mean.
TextTable scorecardOf(const std::vector<Result>& results, bool isUnfinished = false);

} // namespace speedlab
