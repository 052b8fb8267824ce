#pragma once

#include "explanation/error_map.h"
#include "explanation/hints.h"
#include "explanation/simulator.h"
#include "problem/algorithm.h"

/// Why a kernel is wrong, and why it would be slow on a GPU.
namespace speedlab {

/// A job, and the case at which each search runs it. A search without a case is left out.
struct ExplanationPlan {
    Job job;
    std::optional<Task> races{};
    std::optional<Task> traffic{};
    std::optional<Task> uninitialised{};
    /// For each search. They run side by side.
    double seconds = simulationSeconds;
    /// For a problem file: where its reference gives the right answers. Without one, answers are not judged.
    std::optional<Device> referenceDevice{};

    /// Every search, at the job's own size.
    static ExplanationPlan whole(const Job& job) { return {job, job.task, job.task, job.task}; }
    /// Only what is certain: the races, accesses out of bounds and divergent barriers.
    static ExplanationPlan faultsOnly(const Job& job) { return {.job = job, .races = job.task}; }
};

/// In Result::values, where a sweep has counted its kernel's traffic.
constexpr const char* countedIntensityKey = "counted_intensity";
/// In Result::parameters, where it was to count and could not: why.
constexpr const char* countingGapKey = "not_counted";

/// One execution's accesses.
struct Counts {
    Size size;
    /// By the algorithm's own count.
    Work work;
    Trace trace;
    std::vector<Hint> hints;

    /// The operations for each byte that the kernel asks of global memory, at a size where the algorithm's
    /// own count gives `leastIntensity`. Loads are taken to grow with the operations, and stores with the
    /// operands.
    Figure intensityAt(double leastIntensity) const;
};

struct Explanation {
    /// The job's kernel, if it has one of its own. Lines in other files are not the user's.
    KernelSource source;
    /// The variant's and the algorithm's, as they were used.
    Values parameters;
    /// Where the faults were looked for.
    Size size;
    /// By file and line.
    std::vector<Fault> faults;
    std::optional<Counts> counts;
    /// Why it did not run to its end, such as the compiler's errors; empty if it did.
    std::string obstacle;
    /// What the check says of its answer; empty if that is right.
    std::string wrongAnswer;
    std::optional<ErrorMap> errorMap;
    /// What it printed.
    std::string output;
    /// What was left out, and Oclgrind's other complaints.
    std::vector<std::string> notes;

    bool hasCertainFault() const;
};

/// Runs the plan's searches in Oclgrind. It needs no device, and never throws for the kernel's sake.
Explanation explain(const ExplanationPlan& plan, const std::atomic<bool>& stop);

} // namespace speedlab
