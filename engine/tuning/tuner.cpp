#include "tuning/tuner.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "planning/suites/peers.h"
#include "problem/catalogue.h"
#include "problem/random.h"
#include "tuning/tuning.h"

namespace speedlab {
namespace {

/// A smaller gain is noise.
constexpr double leastGain = 1.02;

class Search {
public:
    Search(const TuningPlan& plan, const MeasurePoint& measure, const std::atomic<bool>& stop,
           const std::function<void(const Activity&)>& onActivity)
        : plan_(plan), measure_(measure), stop_(stop), onActivity_(onActivity) {}

    TuningOutcome run() {
        const Result first = measure({});
        if (!first.isOk()) {
            outcome_.message = fmt::format("Nothing was tuned, since the variant's own run was {}: {}",
                                           toText(first.status), first.message);
            return outcome_;
        }
        // A kernel reports only the parameters that its shape uses.
        for (const Parameter& parameter : plan_.parameters) {
            if (first.parameters.contains(parameter.name)) {
                axes_.push_back(parameter);
                best_[parameter.name] = first.parameters.at(parameter.name);
            }
        }
        const Values start = best_;
        bestSeconds_ = *first.computeSeconds;
        tried_.insert(best_);
        outcome_.timed = 1;
        pointSeconds_ = clock_.seconds();
        while (hasTime()) {
            const std::optional<Values> candidate = next();
            if (!candidate) {
                break;
            }
            attempt(*candidate);
        }
        conclude(start);
        return outcome_;
    }

private:
    bool hasTime() const {
        return !stop_ && clock_.seconds() < std::max(plan_.seconds - 3 * pointSeconds_, plan_.seconds / 2);
    }

    Result measure(const Values& candidate) {
        Plan plan{.series = {plan_.series},
                  .cases = {{plan_.task}},
                  .baseline = plan_.series.id(),
                  .budgetSeconds = std::clamp(4 * bestSeconds_, 0.3, 2.0),
                  .timeoutSeconds = plan_.timeoutSeconds,
                  .keepsInput = true};
        plan.series.front().userParameters.insert(candidate.begin(), candidate.end());
        onActivity_({.index = outcome_.timed + outcome_.rejected,
                     .series = plan_.series.id(),
                     .size = toText(plan_.task.size),
                     .phase = "tuning",
                     .secondsLeft = std::max(plan_.seconds - clock_.seconds(), 0.0)});
        return measure_(plan);
    }

    void attempt(const Values& candidate) {
        tried_.insert(candidate);
        const Result result = measure(candidate);
        ++(result.isOk() ? outcome_.timed : outcome_.rejected);
        if (result.isOk() && *result.computeSeconds * leastGain < bestSeconds_) {
            best_ = candidate;
            bestSeconds_ = *result.computeSeconds;
        }
    }

    /// The best so far with one parameter moved to its next choice, then with more of them moved, and
    /// further.
    std::optional<Values> next() {
        constexpr int drawsPerReach = 200;
        for (std::size_t reach = 1; reach <= 2 * axes_.size(); ++reach) {
            for (int draw = 0; draw < drawsPerReach; ++draw) {
                Values candidate = best_;
                for (std::size_t move = 0; move < reach; ++move) {
                    const Parameter& axis = axes_[random_.below(axes_.size())];
                    candidate[axis.name] =
                        neighbour(axis, integerOf(candidate, axis.name), random_.below(2) == 0);
                }
                if (!tried_.contains(candidate)) {
                    return candidate;
                }
            }
        }
        return std::nullopt;
    }

    static std::int64_t neighbour(const Parameter& axis, std::int64_t value, bool upwards) {
        std::int64_t nearest = value;
        for (const std::string& choice : axis.choices) {
            const std::int64_t other = parseInteger(choice).value_or(value);
            if ((upwards ? other > value : other < value) &&
                (nearest == value || std::abs(other - value) < std::abs(nearest - value))) {
                nearest = other;
            }
        }
        return nearest;
    }

    /// The winner may have been lucky, so it meets the old parameters again.
    bool confirm(const Values& start) {
        std::array<double, 2> seconds{};
        for (std::size_t round = 0; round < 4; ++round) {
            const Result result = measure(round % 2 == 0 ? start : best_);
            if (!result.isOk()) {
                return false;
            }
            seconds.at(round % 2) += *result.computeSeconds / 2;
        }
        outcome_.secondsBefore = seconds[0];
        outcome_.secondsAfter = seconds[1];
        return seconds[1] * leastGain < seconds[0];
    }

    void conclude(const Values& start) {
        outcome_.parameters = start;
        outcome_.secondsBefore = bestSeconds_;
        if (best_ == start || !confirm(start)) {
            outcome_.secondsAfter = outcome_.secondsBefore;
            outcome_.message =
                stop_ ? "Stopped: the parameters stay as they were."
                      : fmt::format(
                            "None of {} candidates was clearly faster: the parameters stay as they were.",
                            outcome_.timed - 1);
            return;
        }
        outcome_.parameters = best_;
        outcome_.message =
            fmt::format("The best of {} candidates is {}× as fast as before", outcome_.timed - 1,
                        formatFigure(*outcome_.secondsBefore / *outcome_.secondsAfter));
        try {
            keepTuning(plan_.series.device, plan_.series.variant, plan_.task, best_);
            outcome_.kept = true;
            outcome_.message += ", and is used from now on.";
        } catch (const Error& error) {
            outcome_.message += fmt::format(", but could not be kept: {}", error.what());
        }
    }

    const TuningPlan& plan_;
    const MeasurePoint& measure_;
    const std::atomic<bool>& stop_;
    const std::function<void(const Activity&)>& onActivity_;
    Stopwatch clock_;
    Random random_{1, 0};
    std::vector<Parameter> axes_;
    std::set<Values> tried_;
    Values best_;
    double bestSeconds_ = 0;
    double pointSeconds_ = 0;
    TuningOutcome outcome_;
};

} // namespace

TuningPlan makeTuningPlan(Setup setup, const Inventory& inventory, double seconds) {
    if (!std::isfinite(seconds) || seconds <= 0) {
        throw InputError("the time for tuning must be a positive number of seconds, not {}", seconds);
    }
    if (setup.on.empty()) {
        setup.on = {"opencl"};
    }
    Plan plan = makePlan(setup, inventory);
    const Series series = plan.series.front();
    if (plan.series.size() != 1 || series.device.isSplit || series.kernel) {
        throw InputError("tune one stock variant on one device at a time");
    }
    if (setup.sizes.empty() && setup.inputs.empty()) {
        fillInBenchmarkSize(setup, series);
        plan = makePlan(setup, inventory);
    }
    TuningPlan tuning{series, plan.cases.back().task, {}, seconds, setup.timeoutSeconds};
    for (const VariantInfo& variant :
         variantsOf(algorithmNamed(setup.algorithm), inventory, series.device.backend)) {
        std::ranges::copy_if(
            variant.parameters, std::back_inserter(tuning.parameters), [&](const Parameter& parameter) {
                return variant.name == series.variant && parameter.kind == Parameter::Kind::Integer &&
                       !parameter.choices.empty() && !series.userParameters.contains(parameter.name);
            });
    }
    if (tuning.parameters.empty()) {
        throw InputError("{} of {} has no parameters to tune", series.id(), setup.algorithm);
    }
    return tuning;
}

TuningOutcome tune(const TuningPlan& plan, const MeasurePoint& measure, const std::atomic<bool>& stop,
                   const std::function<void(const Activity&)>& onActivity) {
    return Search(plan, measure, stop, onActivity).run();
}

} // namespace speedlab
