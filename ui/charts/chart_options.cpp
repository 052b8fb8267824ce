#include "ui/charts/chart_options.h"

#include "core/errors.h"
#include "core/text.h"

#include <algorithm>

namespace speedlab {
namespace {

const std::vector<std::string> kindNames{"speedup", "speedup-total", "time",        "rate",
                                         "phases",  "error",         "convergence", "roofline"};

} // namespace

ChartKind parseChartKind(std::string_view name) {
    const auto found = std::ranges::find(kindNames, name);
    if (found == kindNames.end()) {
        throw InputError("unknown chart '{}': there are {}", name, joined(kindNames));
    }
    return static_cast<ChartKind>(found - kindNames.begin());
}

std::string toText(ChartKind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

} // namespace speedlab
