#pragma once

#include "core/job.h"

#include <functional>

namespace speedlab {

/// Gives a task of a problem file its right answers, which `run` gets from the reference unless they are
/// remembered. Returns the point to report if the reference fails: that is the problem's fault, and no other
/// kernel's.
std::optional<Point> addExpected(Task& task, const std::function<Point(const Job&)>& run);

} // namespace speedlab
