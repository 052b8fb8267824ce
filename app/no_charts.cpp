// The chart export is not part of the build yet, and says so.

#include "core/errors.h"
#include "ui/charts/chart_export.h"

namespace speedlab {

ChartKind parseChartKind(std::string_view /*name*/) {
    throw InputError("this build draws no charts");
}

void exportChart(const std::string& path, const std::vector<Result>& /*results*/,
                 const ChartOptions& /*options*/) {
    throw Error("{}: this build draws no charts", path);
}

void exportReport(const std::string& path, const std::string& /*title*/, const std::vector<Origin>& /*origins*/,
                  const std::vector<ReportSection>& /*sections*/) {
    throw Error("{}: this build writes no reports", path);
}

} // namespace speedlab
