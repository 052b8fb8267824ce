#pragma once

#include "core/result.h"
#include "report/charts/chart_options.h"

#include <QString>

namespace speedlab {

/// The words under a chart, about the series that it shows. For sizes, they name the winner of the last and
/// what limits it; for files or several algorithms, they count the winners. Empty if there is nothing to say.
QString findingOf(const std::vector<Result>& results, const ChartOptions& options = {});

} // namespace speedlab
