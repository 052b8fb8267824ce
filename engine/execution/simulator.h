#pragma once

#include "core/job.h"

#include <atomic>
#include <string>
#include <vector>

/// Oclgrind, a simulated OpenCL device that finds what a right answer can hide: data races, accesses out of
/// bounds, and barriers that only some work-items reach.
namespace speedlab {

/// Its driver: $SPEEDLAB_OCLGRIND, or else the installed one. Empty if there is none.
std::string oclgrindDriver();

struct Simulation {
    /// A sentence for each fault, with its lines.
    std::vector<std::string> findings;
    /// Why it found nothing though there may be races; empty if the job ran to its end.
    std::string obstacle;
};

/// Runs the job in Oclgrind, for at most 10 s.
Simulation simulate(Job job, const std::atomic<bool>& stop);

/// The distinct faults in a log of Oclgrind's.
std::vector<std::string> findingsIn(std::string_view log);

} // namespace speedlab
