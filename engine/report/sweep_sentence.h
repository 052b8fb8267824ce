#pragma once

#include "core/result.h"

namespace speedlab {

/// Which value of a swept parameter is best, for the fastest series that takes it. Empty unless the rows are
/// of one sweep.
std::string sweepSentence(const std::vector<Result>& results);

} // namespace speedlab
