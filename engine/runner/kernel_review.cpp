#include "runner/kernel_review.h"

#include "algorithms/catalogue.h"
#include "core/errors.h"
#include "core/text.h"
#include "runner/simulator.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr const char* raceCheckKey = "race_check";
constexpr std::string_view notLookedFor = "not looked for";

/// None is a multiple of a vector, a tile or a work-group, and some span several of each.
std::vector<Size> awkwardSizesFor(const Algorithm& algorithm) {
    std::string sizes;
    for (const std::string& form : algorithm.sizeForms) {
        const std::size_t extents = split(form, 'x').size();
        sizes += form == "N"    ? "1,7,35,257,1031,"
                 : extents == 2 ? "19x35,67x3,3x67,70x131,"
                 : extents == 3 ? "19x17x35,67x3x5,3x67x5,70x131x41,"
                                : "";
    }
    if (sizes.empty()) {
        sizes = algorithm.sizeForms.front() + ",";
    }
    sizes.pop_back();
    std::vector<Size> parsed;
    for (const ListedSize& listed : parseSizeList(sizes)) {
        parsed.push_back(listed.size);
    }
    return parsed;
}

double effortOf(const Task& task) {
    const Work work = algorithmNamed(task.algorithm).estimate(task);
    return work.flops + work.bytes;
}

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
        simulated.tuning["shape"] = shape->second;
    }
    return simulated;
}

} // namespace

std::vector<Task> awkwardCases(const Algorithm& algorithm, const Task& common) {
    constexpr double mostEffort = 2e8;
    std::vector<Task> cases;
    for (const Size& size : awkwardSizesFor(algorithm)) {
        Task task = common;
        task.size = size;
        try {
            algorithm.complete(task);
        } catch (const InputError&) {
            // The user's settings, such as a window or a rank, do not fit this size.
            continue;
        }
        if (cases.empty() || effortOf(task) <= mostEffort) {
            cases.push_back(task);
        }
    }
    std::ranges::stable_sort(cases, {}, effortOf);
    return cases;
}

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
