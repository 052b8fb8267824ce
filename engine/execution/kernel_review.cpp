#include "execution/kernel_review.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "execution/simulator.h"
#include "planning/awkward_cases.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr const char* raceCheckKey = "race_check";
constexpr std::string_view notLookedFor = "not looked for";

Job atCase(Job job, const Task& task) {
    job.task = task;
    job.timing = Timing::Once;
    job.predictedSeconds = 0;
    job.wantsAnswers = job.wantsPicture = false;
    return job;
}

/// The first failure, which the later cases would mostly repeat.
std::optional<std::string> failureAtOtherSizes(const Job& job, const std::vector<Task>& cases,
                                               const std::function<Point(const Job&)>& run,
                                               const std::atomic<bool>& stop) {
    for (auto task = cases.begin(); task != cases.end() && !stop; ++task) {
        const Point point = run(atCase(job, *task));
        const Status status = point.result.status;
        if (status == Status::Wrong || status == Status::Crashed || status == Status::Timeout ||
            (status == Status::Failed && !point.inputRefused)) {
            return fmt::format("it fails at other sizes: at {} its status is {}: {}", toText(task->size),
                               toText(status), split(point.result.message, '\n').front());
        }
    }
    return std::nullopt;
}

/// The largest case that a simulator, at about a million instructions a second, gets through.
Job simulatedJob(const Job& job, const Result& first, const std::vector<Task>& cases) {
    constexpr double mostEffort = 1e5;
    const auto affordable = std::ranges::upper_bound(cases, mostEffort, {}, effortOf) - cases.begin();
    // The first two are too small to fill a second work-group or tile.
    Job simulated = atCase(
        job, cases[std::min<std::ptrdiff_t>(std::max<std::ptrdiff_t>(affordable, 3), std::ssize(cases)) - 1]);
    // Oclgrind says that it is a CPU, and must run the kernel that the device ran.
    if (const auto shape = first.parameters.find("shape"); shape != first.parameters.end()) {
        simulated.userParameters["shape"] = shape->second;
    }
    return simulated;
}

} // namespace

void KernelReview::annotate(Result& row) const {
    row.warnings.insert(row.warnings.end(), warnings.begin(), warnings.end());
    row.parameters[raceCheckKey] = raceCheck;
}

KernelReview reviewKernel(const Job& job, const Result& first, const std::vector<Task>& cases,
                          const std::function<Point(const Job&)>& run, const std::atomic<bool>& stop) {
    KernelReview review;
    if (const auto failure = first.isOk() ? failureAtOtherSizes(job, cases, run, stop) : std::nullopt) {
        review.warnings.push_back(*failure);
    }
    const Simulation simulation = cases.empty() ? Simulation{{}, "no small case fits its settings"}
                                                : simulate(simulatedJob(job, first, cases), stop);
    for (const std::string& finding : simulation.findings) {
        review.warnings.push_back("Oclgrind found " + finding);
    }
    review.raceCheck =
        simulation.obstacle.empty() ? "Oclgrind" : fmt::format("{}: {}", notLookedFor, simulation.obstacle);
    return review;
}

std::string raceCheckGap(const Result& row) {
    const auto check = row.parameters.find(raceCheckKey);
    return check != row.parameters.end() && toText(check->second).starts_with(notLookedFor)
               ? "races were " + toText(check->second)
               : "";
}

} // namespace speedlab
