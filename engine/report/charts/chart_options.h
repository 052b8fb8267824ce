#pragma once

#include "core/base/enum_table.h"
#include "planning/suites/suite.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace speedlab {

enum class ChartKind { Speedup, SpeedupTotal, Time, Rate, Phases, Error, Convergence, Roofline };

/// With the names of --chart, in the order for tabs and reports.
inline constexpr EnumTable<ChartKind, 8> chartKinds{{{{ChartKind::Speedup, "speedup"},
                                                      {ChartKind::SpeedupTotal, "speedup-total"},
                                                      {ChartKind::Time, "time"},
                                                      {ChartKind::Rate, "rate"},
                                                      {ChartKind::Phases, "phases"},
                                                      {ChartKind::Error, "error"},
                                                      {ChartKind::Convergence, "convergence"},
                                                      {ChartKind::Roofline, "roofline"}}}};

/// Takes the names of --chart. Throws an InputError that lists them.
ChartKind parseChartKind(std::string_view name);
std::string toText(ChartKind kind);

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
    /// Drawn beside ours, on the charts of time and speedup.
    std::optional<Published> published{};
    /// The algorithm of the case in focus, where several may share its name.
    std::string focusAlgorithm{};
};

/// A part of a report: one run.
struct ReportSection {
    std::vector<Result> results;
    /// Its kind is the first chart's; the others that suit the results follow.
    ChartOptions options{};
    /// What to notice.
    std::string notes{};
};

} // namespace speedlab
