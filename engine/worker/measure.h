#pragma once

#include "problem/algorithm.h"
#include "worker/run.h"

namespace speedlab {

/// Times and checks one point, in the same way for every variant: build, set up, warm up, check, sample,
/// check again. docs/method.md gives the reasons. The result's identifying fields are left to the runner.
Result measure(const Job& job, const Work& estimate, Problem& problem,
               const std::function<std::unique_ptr<Run>()>& build, Progress& progress);

/// How long our own generating or checking may take without a report: generous, since it does not hang.
double harnessSeconds(const Work& estimate);

} // namespace speedlab
