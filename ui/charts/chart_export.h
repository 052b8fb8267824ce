#pragma once

#include "core/result.h"
#include "report/charts/chart_options.h"
#include "report/suite_tables.h"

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

/// Writes one .html file, with the charts, the tables and the machines in it. Needs what exportChart needs.
void exportReport(const std::string& path, const std::string& title, const std::vector<Origin>& origins,
                  const std::vector<ReportSection>& sections, const std::vector<TextTable>& summaries = {});

} // namespace speedlab
