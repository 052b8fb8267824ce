#pragma once

#include "planning/plan.h"

#include <atomic>
#include <functional>

/// Searches a variant's parameters for the fastest on one device.
namespace speedlab {

struct TuningPlan {
    Series series;
    Task task;
    /// Those of the variant that the user has not set.
    std::vector<Parameter> parameters;
    /// For the whole search.
    double seconds = 60;
    double timeoutSeconds = 60;
};

/// The set-up names one OpenCL series, and at most one size or input: by default a size that fills the
/// device. Throws an InputError that says why it cannot be tuned.
TuningPlan makeTuningPlan(Setup setup, const Inventory& inventory, double seconds);

struct TuningOutcome {
    /// Candidates that were timed, and those that did not fit, build, finish or give the right answer.
    std::size_t timed = 0;
    std::size_t rejected = 0;
    /// With the parameters in use before, and with the winner's, taken in turns at the end. Empty if none
    /// ran.
    Figure secondsBefore;
    Figure secondsAfter;
    /// The parameters in use from now on.
    Values parameters;
    /// Whether they are new, and were stored.
    bool kept = false;
    /// What happened, in a sentence.
    std::string message;
};

/// Runs a plan of one point. A stop may leave that point out, and then the result is cancelled.
using MeasurePoint = std::function<Result(const Plan&)>;

/// Works on the calling thread, and measures each candidate. A stop keeps nothing.
TuningOutcome tune(const TuningPlan& plan, const MeasurePoint& measure, const std::atomic<bool>& stop,
                   const std::function<void(const Activity&)>& onActivity);

} // namespace speedlab
