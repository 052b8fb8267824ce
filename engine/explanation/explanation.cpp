#include "explanation/explanation.h"

#include "core/base/lists.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "explanation/traffic.h"
#include "helper/helper.h"
#include "helper/references.h"
#include "problem/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace speedlab {
namespace {

/// The search for uninitialised reads is slow and only advice, so a kernel that seems right waits no longer.
constexpr double adviceSeconds = 3;

Job jobFor(const ExplanationPlan& plan, const Task& task) {
    Job job = plan.job;
    job.task = task;
    job.wantsAnswers = job.wantsPicture = false;
    return job;
}

void addFaults(Explanation& explanation, const Simulation& simulation, bool certain) {
    for (const Fault& fault : simulation.faults) {
        // A fault whose line the optimiser has lost adds nothing to one of its kind that has a line.
        const bool isKnown = std::ranges::any_of(explanation.faults, [&fault](const Fault& known) {
            return known.kind == fault.kind && (known.place == fault.place || fault.place.line == 0);
        });
        if (fault.isCertain() == certain && !isKnown) {
            explanation.faults.push_back(fault);
        }
    }
}

/// The right answer is that of the variant's own kernel, once it has passed the check.
void judgeAnswer(Explanation& explanation, Job job, const Point& point, double seconds,
                 const std::atomic<bool>& stop) {
    const bool isJudged = !job.task.definition || !job.task.expected.empty();
    if (!isJudged || point.result.isOk() || !explanation.wrongAnswer.empty()) {
        return;
    }
    explanation.wrongAnswer = fmt::format("{} at size {}: {}", toText(point.result.status),
                                          toText(job.task.size), point.result.message);
    if (point.wrongAnswer && job.task.definition) {
        explanation.errorMap = mapErrors(*point.wrongAnswer, job.task.expected.front());
    } else if (point.wrongAnswer) {
        job.kernel.reset();
        job.wantsAnswers = true;
        const Point stock = simulate(job, Analysis::Traffic, seconds, [&stop] { return stop.load(); }).point;
        if (!stock.answers.empty()) {
            explanation.errorMap = mapErrors(*point.wrongAnswer, stock.answers.front().data);
        }
    }
}

Counts countsOf(const Task& task, const Result& result, Trace trace) {
    Work work = algorithmOf(task).estimate(task);
    // A solver's steps are known only after the run.
    if (result.gflops && result.gbytesPerSecond) {
        work.flops = std::round(*result.gflops * *result.computeSeconds * 1e9);
        work.bytes = std::round(*result.gbytesPerSecond * *result.computeSeconds * 1e9);
    }
    sortBy(trace.sites, [](const SiteCounts& counts) {
        return std::tie(counts.site.place, counts.site.kind, counts.site);
    });
    std::vector<Hint> hints = hintsFor(trace, work.flops);
    return {.size = task.size, .work = work, .trace = std::move(trace), .hints = std::move(hints)};
}

void addCounts(Explanation& explanation, const Task& task, const Simulation& counted) {
    if (!counted.obstacle.empty()) {
        explanation.notes.push_back("Nothing was counted: " + counted.obstacle + ".");
    } else if (counted.trace) {
        explanation.counts = countsOf(task, counted.point.result, *counted.trace);
    } else {
        explanation.notes.emplace_back(
            "Nothing was counted: the plug-in does not work with this Oclgrind. Build Speedlab against it.");
    }
}

Explanation analyse(const ExplanationPlan& plan, const std::atomic<bool>& stop) {
    const Stopwatch running;
    std::atomic<bool> seemsRight = false;
    const auto start = [&](const std::optional<Task>& task, Analysis analysis) {
        return std::async(std::launch::async, [&, task, analysis]() -> std::optional<Simulation> {
            const auto isEnough = [&] {
                return stop || (analysis == Analysis::Uninitialised && seemsRight &&
                                running.seconds() > adviceSeconds);
            };
            return task ? std::optional(simulate(jobFor(plan, *task), analysis, plan.seconds, isEnough))
                        : std::nullopt;
        });
    };
    const bool canCount = !oclgrindPlugin().empty();
    auto racing = start(plan.races, Analysis::Races);
    auto counting = start(canCount ? plan.traffic : std::nullopt, Analysis::Traffic);
    auto advising = start(plan.uninitialised, Analysis::Uninitialised);

    Explanation explanation;
    explanation.source = plan.job.kernel.value_or(KernelSource{});
    const auto absorb = [&](const Task& task, const Simulation& simulation) {
        addFaults(explanation, simulation, true);
        if (simulation.obstacle.empty()) {
            explanation.parameters = simulation.point.result.parameters;
            explanation.parameters.insert(task.settings.begin(), task.settings.end());
            judgeAnswer(explanation, jobFor(plan, task), simulation.point, plan.seconds, stop);
        }
    };
    if (const std::optional<Simulation> raced = racing.get()) {
        explanation.size = plan.races->size;
        explanation.obstacle = raced->obstacle;
        explanation.output = raced->point.output;
        for (const std::string& report : raced->otherReports) {
            explanation.notes.push_back("Oclgrind also reports, " + report + ".");
        }
        absorb(*plan.races, *raced);
    }
    if (const std::optional<Simulation> counted = counting.get()) {
        absorb(*plan.traffic, *counted);
        if (counted->obstacle.empty() || explanation.obstacle.empty()) {
            addCounts(explanation, *plan.traffic, *counted);
        }
    } else if (plan.traffic && !oclgrindDriver().empty()) {
        explanation.notes.emplace_back("Nothing was counted: Speedlab was built without its plug-in for "
                                       "Oclgrind. That needs the headers of "
                                       "Oclgrind (liboclgrind-dev) and of its LLVM, which ./run installs.");
    }
    seemsRight = explanation.wrongAnswer.empty();
    if (const std::optional<Simulation> advised = advising.get()) {
        // What is read out of bounds was never set either.
        if (std::ranges::count(explanation.faults, FaultKind::OutOfBounds, &Fault::kind) == 0) {
            addFaults(explanation, *advised, false);
        }
        if (!advised->obstacle.empty() && explanation.obstacle.empty() && explanation.faults.empty()) {
            explanation.notes.emplace_back(
                "The search for uninitialised reads did not get to the kernel's end.");
        }
    }
    if (oclgrindDriver().empty()) {
        explanation.notes = {howToGetOclgrind()};
    }
    if (stop) {
        explanation.obstacle = "it was stopped";
    }
    sortBy(explanation.faults, &Fault::place);
    return explanation;
}

} // namespace

Figure Counts::intensityAt(double leastIntensity) const {
    const Traffic total = totalTraffic(trace);
    if (work.flops <= 0 || leastIntensity <= 0 || total.globalLoadBytes + total.globalStoreBytes == 0) {
        return std::nullopt;
    }
    return 1 / (static_cast<double>(total.globalLoadBytes) / work.flops +
                static_cast<double>(total.globalStoreBytes) / work.bytes / leastIntensity);
}

bool Explanation::hasCertainFault() const {
    return std::ranges::any_of(faults, &Fault::isCertain);
}

Explanation explain(const ExplanationPlan& plan, const std::atomic<bool>& stop) {
    ExplanationPlan complete = plan;
    const auto runReference = [&](const Job& job) {
        Helper helper(plan.referenceDevice->backend, plan.referenceDevice->address);
        return helper.run(job, plan.seconds, stop, [](const std::string&) {});
    };
    for (std::optional<Task>* task : {&complete.races, &complete.traffic, &complete.uninitialised}) {
        if (const std::optional<Point> failure =
                *task && plan.referenceDevice ? addExpected(**task, runReference) : std::nullopt) {
            Explanation refusal;
            refusal.obstacle = failure->result.message;
            return refusal;
        }
    }
    return analyse(complete, stop);
}

} // namespace speedlab
