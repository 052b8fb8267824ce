#include "execution/kernel_review.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "explanation/simulator.h"
#include "planning/simulated_cases.h"

#include <algorithm>
#include <set>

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

Job simulatedJob(const Job& job, const Result& first, const std::vector<Task>& cases) {
    Job simulated = atCase(job, simulatedCase(cases));
    // Oclgrind must run the kernel that the device ran.
    if (const auto shape = first.parameters.find("shape"); shape != first.parameters.end()) {
        simulated.userParameters["shape"] = shape->second;
    }
    return simulated;
}

} // namespace

void KernelReview::annotate(Result& row) const {
    row.warnings.insert(row.warnings.end(), warnings.begin(), warnings.end());
    if (!raceCheck.empty()) {
        row.parameters[raceCheckKey] = raceCheck;
    }
}

KernelReview reviewKernel(const Job& job, const Result& first, const std::vector<Task>& cases,
                          bool reviewsRaces, const std::function<Point(const Job&)>& run,
                          const std::atomic<bool>& stop) {
    KernelReview review;
    if (const auto failure = first.isOk() ? failureAtOtherSizes(job, cases, run, stop) : std::nullopt) {
        review.warnings.push_back(*failure);
    }
    if (!reviewsRaces) {
        return review;
    }
    if (cases.empty()) {
        review.raceCheck = fmt::format("{}: no small case fits its settings", notLookedFor);
        return review;
    }
    const Simulation simulation = simulate(simulatedJob(job, first, cases), Analysis::Races,
                                           simulationSeconds, [&stop] { return stop.load(); });
    constexpr std::size_t mostFaults = 4;
    std::set<std::string> told;
    for (const Fault& fault : simulation.faults) {
        if (told.size() < mostFaults && told.insert(fault.summary).second) {
            review.warnings.push_back("Oclgrind found " + fault.summary);
        }
    }
    review.raceCheck = simulation.obstacle.empty() || !told.empty()
                           ? "Oclgrind"
                           : fmt::format("{}: {}", notLookedFor, split(simulation.obstacle, '\n').front());
    return review;
}

std::string raceCheckGap(const Result& row) {
    const auto check = row.parameters.find(raceCheckKey);
    return check != row.parameters.end() && toText(check->second).starts_with(notLookedFor)
               ? "races were " + toText(check->second)
               : "";
}

} // namespace speedlab
