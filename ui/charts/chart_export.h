#pragma once

#include "core/result.h"

#include <map>
#include <string>
#include <vector>

namespace speedlab {

enum class ChartKind { Speedup, SpeedupTotal, Time, Rate, Phases, Error, Convergence, Roofline };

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

/// A part of a report: one run.
struct ReportSection {
    std::vector<Result> results;
    /// Its kind is the first chart's; the others that suit the results follow.
    ChartOptions options{};
    /// What to notice.
    std::string notes{};
};

/// Writes one .html file, with the charts, the tables and the machines in it. Needs what exportChart needs.
void exportReport(const std::string& path, const std::string& title, const std::vector<Origin>& origins,
                  const std::vector<ReportSection>& sections);

} // namespace speedlab
