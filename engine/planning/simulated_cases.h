#pragma once

#include "problem/algorithm.h"

/// The cases that a simulator, at a few million instructions a second, gets through in a second or two.
namespace speedlab {

/// Of awkwardCases(), which must not be empty: the most telling such case, and the smallest that is not
/// trivial.
const Task& simulatedCase(const std::vector<Task>& awkward);
const Task& leastSimulatedCase(const std::vector<Task>& awkward);

/// The settings, such as a looser tolerance, with which an iterative algorithm takes fewer steps than in
/// `task`.
Values settingsForFewerSteps(const Algorithm& algorithm, const Task& task);

/// A case of `common` whose sides are powers of two, so that it fills work-groups and tiles. Empty if there
/// is none.
std::optional<Task> roundCase(const Algorithm& algorithm, const Task& common);

} // namespace speedlab
