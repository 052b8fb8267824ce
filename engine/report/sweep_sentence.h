#pragma once

#include "core/result.h"

#include <map>

namespace speedlab {

/// Which value of a swept parameter is best, for the fastest series that takes it. Empty unless the rows are
/// of one sweep. `ownNames` are the user's for series, by seriesKeyOf().
std::string sweepSentence(const std::vector<Result>& results,
                          const std::map<std::string, std::string>& ownNames = {});

} // namespace speedlab
