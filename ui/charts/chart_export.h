#pragma once

#include "core/result.h"
#include "runner/suite_tables.h"
#include "ui/charts/chart_options.h"

#include <QImage>

#include <string>
#include <vector>

namespace speedlab {

/// The chart as exportChart draws it, for the clipboard.
QImage renderChart(const std::vector<Result>& results, const ChartOptions& options);
/// The same, as the text of an SVG file.
QByteArray chartAsSvg(const std::vector<Result>& results, const ChartOptions& options);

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
                  const std::vector<ReportSection>& sections, const std::vector<TextTable>& summaries = {});

} // namespace speedlab
