#include "report/charts/chart_options.h"

#include "core/base/errors.h"
#include "core/base/text.h"

namespace speedlab {

ChartKind parseChartKind(std::string_view name) {
    if (const std::optional<ChartKind> kind = chartKinds.find(name)) {
        return *kind;
    }
    throw InputError("unknown chart '{}': there are {}", name, joined(chartKinds.names()));
}

std::string toText(ChartKind kind) {
    return chartKinds.nameOf(kind);
}

} // namespace speedlab
