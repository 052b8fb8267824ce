#pragma once

#include "report/charts/result_grid.h"

/// The steps of makeChart().
namespace speedlab {

struct ChartSource {
    const std::vector<Result>& results;
    const ChartOptions& options;
    ResultGrid grid;

    ChartSource(const std::vector<Result>& rows, const ChartOptions& chosen)
        : results(rows), options(chosen), grid(rows, chosen) {}
};

/// Speedup, time, rate and error: one figure for each case.
void plotByCase(ChartModel& chart, const ChartSource& source);
/// Its horizontal axis, where a parameter was swept.
void layOutSweptValues(ChartModel& chart, const ChartSource& source);
void plotPhases(ChartModel& chart, const ChartSource& source);
void plotConvergence(ChartModel& chart, const ChartSource& source);
void plotRoofline(ChartModel& chart, const ChartSource& source);

/// Adds the subject to the title, and writes the subtitle, the reasons for gaps and the provenance.
void addCaptions(ChartModel& chart, const ChartSource& source);

} // namespace speedlab
