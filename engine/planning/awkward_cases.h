#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Its operations and bytes together, to rank small cases by.
double effortOf(const Task& task);

/// Tiny, odd and non-square cases of `common`, which has no size yet. The smallest comes first.
std::vector<Task> awkwardCases(const Algorithm& algorithm, const Task& common);

} // namespace speedlab
