#pragma once

#include "problem/algorithm.h"

#include <atomic>

/// Looks for the faults of a user's kernel that the timed cases do not show.
namespace speedlab {

struct KernelReview {
    std::vector<std::string> warnings;
    /// What became of the search for races.
    std::string raceCheck;

    /// Adds both to a row of the kernel's.
    void annotate(Result& row) const;
};

/// `job` has given `first`. The awkward cases go to `run`, and one of them to Oclgrind.
KernelReview reviewKernel(const Job& job, const Result& first, const std::vector<Task>& cases,
                          bool reviewsRaces, const std::function<Point(const Job&)>& run,
                          const std::atomic<bool>& stop);

/// "races were not looked for: ...", if that is so for this row's kernel; else empty.
std::string raceCheckGap(const Result& row);

} // namespace speedlab
