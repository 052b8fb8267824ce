#include "runner/sweep.h"

#include "algorithms/catalogue.h"
#include "core/stopwatch.h"
#include "core/text.h"

namespace speedlab {
namespace {

/// A range stops for a series whose next size is predicted to take this many budgets.
constexpr double tooSlowBudgets = 5;
constexpr double activityIntervalSeconds = 0.5;

} // namespace

Sweep::Sweep(const Plan& plan, Helpers& helpers, const std::atomic<bool>& stop)
    : plan_(plan), helpers_(helpers), stop_(stop), paces_(plan.series.size()) {
    for (const Case& one : plan.cases) {
        const Algorithm& algorithm = algorithmNamed(one.task.algorithm);
        const Work work = algorithm.estimate(one.task);
        work_.push_back(algorithm.rate == Algorithm::Rate::Flops ? work.flops : work.bytes);
    }
}

double Sweep::predictedSeconds(std::size_t index) const {
    const Pace& pace = paces_[index % paces_.size()];
    return pace.work > 0 ? pace.computeSeconds * work_[index / paces_.size()] / pace.work : 0;
}

bool Sweep::isTooSlow(std::size_t index) const {
    return caseAt(index).optional && predictedSeconds(index) > tooSlowBudgets * plan_.budgetSeconds;
}

double Sweep::secondsLeft(std::size_t index) const {
    double seconds = 0;
    for (; index < plan_.pointCount(); ++index) {
        if (!isTooSlow(index)) {
            // A warm-up and about ten samples, as far as the budget allows.
            const double once = predictedSeconds(index);
            const double budget = plan_.budgetSeconds;
            const bool sampled = plan_.timing == Timing::Sampled && once < budget;
            seconds += once + (sampled ? std::clamp(10 * once, budget / 5, budget) : 0);
        }
    }
    return seconds;
}

Point Sweep::measure(std::size_t index, bool wantsPicture,
                     const std::function<void(const std::string&)>& onPhase) {
    const Series& series = seriesAt(index);
    Point point;
    if (isTooSlow(index)) {
        point.result.status = Status::Skipped;
        point.result.predictedSeconds = predictedSeconds(index);
        point.result.message = fmt::format("too slow for the sweep: about {} a run, which is over {} budgets",
                                           formatSeconds(predictedSeconds(index)), tooSlowBudgets);
        return point;
    }
    const Job job{caseAt(index).task,
                  series.device.id,
                  series.variant,
                  series.tuning,
                  plan_.timing,
                  plan_.budgetSeconds,
                  predictedSeconds(index),
                  plan_.wantsAnswers && index + 1 == plan_.pointCount(),
                  wantsPicture};
    bool sound = false;
    try {
        Helper& helper = helpers_.try_emplace(series.device.id, series.device.backend, series.device.address)
                             .first->second;
        point = helper.run(job, plan_.timeoutSeconds, stop_, onPhase);
        sound = helper.isSound();
        // The next device's copy of the input should not have to fit in memory beside this one.
        if (sound && plan_.timing != Timing::Frame &&
            (index + 1 == plan_.pointCount() || seriesAt(index + 1).device.id != series.device.id)) {
            helper.tell(ReleaseRequest{});
        }
    } catch (const std::exception& error) {
        point.result.message = error.what();
    }
    if (!sound) {
        helpers_.erase(series.device.id);
    }
    return point;
}

void Sweep::identify(Result& result, std::size_t index) const {
    const Task& task = caseAt(index).task;
    const Series& series = seriesAt(index);
    result.algorithm = task.algorithm;
    result.device = series.device.id;
    result.deviceName = series.device.name;
    result.variant = series.variant;
    result.precision = toText(task.precision);
    result.size = toText(task.size);
    result.machine = machine_;
    result.driver = series.device.driver;
    result.baseline = plan_.baseline;
    result.input = inputNamesOf(task);
    result.inputSha256 = inputSumsOf(task);
    result.parameters.insert(series.tuning.begin(), series.tuning.end());
    result.parameters.insert(task.settings.begin(), task.settings.end());
    result.parameters["seed"] = static_cast<std::int64_t>(task.seed);
}

void Sweep::run(const std::function<void(const Activity&)>& onActivity,
                const std::function<void(const Point&)>& onPoint) {
    const Case* pictured = nullptr;
    for (std::size_t index = 0; index < plan_.pointCount() && !stop_; ++index) {
        Activity activity{
            index,        plan_.pointCount(), seriesAt(index).id(), toText(caseAt(index).task.size),
            "generating", secondsLeft(index)};
        onActivity(activity);
        Stopwatch sinceActivity;
        Point point =
            measure(index, plan_.wantsPictures && pictured != &caseAt(index), [&](const std::string& phase) {
                if (sinceActivity.seconds() >= activityIntervalSeconds) {
                    activity.phase = phase;
                    activity.secondsLeft =
                        std::max(activity.secondsLeft - sinceActivity.seconds(), secondsLeft(index + 1));
                    sinceActivity = {};
                    onActivity(activity);
                }
            });
        identify(point.result, index);
        if (point.result.isOk()) {
            paces_[index % paces_.size()] = {work_[index / paces_.size()], *point.result.computeSeconds};
            pictured = &caseAt(index);
        }
        onPoint(point);
    }
}

} // namespace speedlab
