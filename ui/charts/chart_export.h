#pragma once

#include "core/result.h"

#include <map>
#include <string>
#include <vector>

namespace speedlab {

enum class ChartKind { Speedup, SpeedupTotal, Time, Rate, Phases, Error, Convergence };

/// Takes the names of --chart. Throws an InputError that lists them.
ChartKind parseChartKind(std::string_view name);

struct ChartOptions {
    ChartKind kind = ChartKind::Speedup;
    /// Empty for one made from the results.
    std::string title{};
    /// The user's own names for series, by seriesKeyOf().
    std::map<std::string, std::string> seriesNames{};
    int width = 1920;
    int height = 1080;
};

/// Writes a .png, .pdf or .svg atomically, on white. Needs a QApplication, but no display. Throws Error.
void exportChart(const std::string& path, const std::vector<Result>& results, const ChartOptions& options);

} // namespace speedlab
