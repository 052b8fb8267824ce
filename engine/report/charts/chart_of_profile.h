#pragma once

#include "report/charts/chart_model.h"
#include "report/profile.h"

namespace speedlab {

/// That of the first row that has a chart; for ChartKind::Time, the latency before the others.
std::optional<ProfileChart> profileChartFor(const std::vector<Result>& results, ChartKind kind);

/// Fills in that chart, all but the vertical axis' range.
void plotProfile(ChartModel& chart, const std::vector<Result>& results, const ChartOptions& options);

/// A section for each of a profile's charts that has rows.
std::vector<ReportSection> profileSections(const std::vector<Result>& results, const ChartOptions& options);

} // namespace speedlab
