#pragma once

#include "comparing/comparison_text.h"
#include "report/charts/chart_options.h"

namespace speedlab {

/// By the extension: the pairs (.json .csv), a chart of their ratios (.png .pdf .svg) or a report (.html).
/// The last two need what exportChart() needs. Throws Error.
void exportComparison(const std::string& path, const RunComparison& comparison, const RunNames& names,
                      CsvStyle style, ChartOptions options);

} // namespace speedlab
