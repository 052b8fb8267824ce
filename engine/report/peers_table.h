#pragma once

#include "report/suite_tables.h"

namespace speedlab {

/// A row for each run of the suite `peers`, from its results: both times, the ratio, and our share of the
/// measured peak.
TextTable peersTable(const std::vector<std::vector<Result>>& resultsByRun);

} // namespace speedlab
