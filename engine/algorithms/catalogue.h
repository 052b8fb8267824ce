#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

/// Every algorithm. Forms, menus, help and the conformance test are built from it.
const std::vector<Algorithm>& catalogue();

/// Null if there is none, as for results that a later release wrote.
const Algorithm* findAlgorithm(std::string_view id);
/// Throws an InputError that lists the algorithms.
const Algorithm& algorithmNamed(std::string_view id);

} // namespace speedlab
