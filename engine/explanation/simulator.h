#pragma once

#include "core/job.h"
#include "explanation/faults.h"

#include <atomic>
#include <functional>

/// Oclgrind, a simulated OpenCL device that finds what a right answer can hide: data races, accesses out of
/// bounds, and barriers that only some work-items reach.
namespace speedlab {

/// Its driver: $SPEEDLAB_OCLGRIND, or else the installed one. Empty if there is none.
std::string oclgrindDriver();
/// A sentence for where there is none.
std::string howToGetOclgrind();
/// Ours, which counts accesses. Empty if it was not built.
std::string oclgrindPlugin();

/// What a run looks for. Each also finds accesses out of bounds and divergent barriers.
enum class Analysis { Races, Traffic, Uninitialised };

struct Simulation {
    Point point;
    std::vector<Fault> faults;
    /// Oclgrind's complaints that are of no FaultKind.
    std::vector<std::string> otherReports;
    /// Of the work that was done; empty without the plug-in.
    std::optional<Trace> trace;
    /// Why the job did not run to its end; empty if it did, even with a wrong answer.
    std::string obstacle;
};

constexpr double simulationSeconds = 10;

/// Executes the job once in Oclgrind, in its shape for GPUs unless it names one, in a helper of its own, for
/// `seconds` at most. `isEnough` ends it sooner.
Simulation simulate(Job job, Analysis analysis, double seconds, const std::function<bool()>& isEnough);

} // namespace speedlab
