#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace speedlab {

enum class ChartKind { Speedup, SpeedupTotal, Time, Rate, Phases, Error, Convergence, Roofline };

/// Takes the names of --chart. Throws an InputError that lists them.
ChartKind parseChartKind(std::string_view name);
std::string toText(ChartKind kind);

/// Someone's measurements of long ago. They are drawn as context, and are never the baseline of ours.
struct HistoricalFigures {
    struct Row {
        std::string label;
        /// By size.
        std::map<std::string, double> seconds;
    };

    /// Author, year and hardware.
    std::string source;
    /// Their speedups are over the first.
    std::vector<Row> rows;
};

struct ChartOptions {
    ChartKind kind = ChartKind::Speedup;
    /// Empty for one made from the results.
    std::string title{};
    /// The user's own names for series, by seriesKeyOf().
    std::map<std::string, std::string> seriesNames{};
    int width = 1920;
    int height = 1080;

    /// The keys of the series that are left out.
    std::set<std::string> hidden{};
    /// The sizes of a run under way, so that its axis stands still while the curves grow.
    std::vector<std::string> plannedSizes{};
    /// The caseNameOf() the case that phases and convergence show; empty for the last that most series
    /// finished.
    std::string focus{};
    HistoricalFigures published{};
};

} // namespace speedlab
