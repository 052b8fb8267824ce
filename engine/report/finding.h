#pragma once

#include "core/result.h"

#include <QString>

#include <map>

namespace speedlab {

/// Names the winner of the last contest, and what limits it as far as the figures tell: transfers, the fixed
/// cost of a launch, memory or arithmetic. Empty if there is nothing to say.
QString findingOf(const std::vector<Result>& results,
                  const std::map<std::string, std::string>& seriesNames = {});

} // namespace speedlab
