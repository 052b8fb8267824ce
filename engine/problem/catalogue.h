#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Every algorithm. Forms, menus, help and the conformance test are built from it.
const std::vector<Algorithm>& catalogue();

/// Jobs that measure a device itself, and are not in the catalogue: `self-test`, `peak-arithmetic`
/// (LANESxSTEPS, in multiples of 1024 lanes) and `peak-memory` (BLOCKSxREADS).
const std::vector<Algorithm>& probes();

/// What a form starts at, for that kind of input. The first algorithm, if none is marked for it.
const Algorithm& showcaseFor(Algorithm::Operand operand);

/// Null if there is none, as for results that a later release wrote.
const Algorithm* findAlgorithm(std::string_view id);
/// Throws an InputError that lists the algorithms.
const Algorithm& algorithmNamed(std::string_view id);

} // namespace speedlab
