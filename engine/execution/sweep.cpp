#include "execution/sweep.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/system/confinement.h"
#include "execution/profiles.h"
#include "execution/rounds.h"
#include "helper/references.h"
#include "planning/parameter_sweep.h"
#include "problem/catalogue.h"

#include <QCryptographicHash>

namespace speedlab {
namespace {

/// A range stops for a series whose next size is predicted to take this many budgets.
constexpr double tooSlowBudgets = 5;
constexpr double activityIntervalSeconds = 0.5;

} // namespace

Sweep::Sweep(const Plan& plan, Helpers& helpers, const std::atomic<bool>& stop)
    : plan_(plan), helpers_(helpers), stop_(stop), paces_(plan.series.size()) {
    for (const Case& one : plan.cases) {
        const Algorithm& algorithm = algorithmOf(one.task);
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
    return seconds * plan_.rounds;
}

void Sweep::findPeaks(const OnActivity& onActivity) {
    for (const Series& series : plan_.series) {
        const Device& device = series.device;
        if (!device.hasProbes() || peaks_.contains(device.id) || plan_.timing == Timing::Frame) {
            continue;
        }
        if (const std::optional<Peaks> known = rememberedPeaks(device)) {
            peaks_[device.id] = *known;
        } else if (plan_.wantsPeaks) {
            onActivity({.count = plan_.pointCount(),
                        .series = series.id(),
                        .size = "",
                        .phase = "measuring its peaks",
                        .secondsLeft = secondsLeft(0)});
            const Plan probes = peaksPlan(device);
            std::vector<Result> results;
            Sweep(probes, helpers_, stop_)
                .run([](const Activity&) {},
                     [&results](const Point& point) { results.push_back(point.result); });
            peaks_[device.id] = keepPeaks(device, results);
        }
    }
    // Another backend's device has the peaks of the same hardware, where that was measured.
    for (const Series& series : plan_.series) {
        for (const Series& other : plan_.series) {
            if (other.device.name == series.device.name && peaks_.contains(other.device.id)) {
                peaks_.try_emplace(series.device.id, peaks_.at(other.device.id));
            }
        }
    }
}

Job Sweep::jobAt(std::size_t index) const {
    const Series& series = seriesAt(index);
    const Task& task = caseAt(index).task;
    // What was tuned holds for the kernel that the device takes by itself.
    const bool reshaped =
        series.userParameters.contains("shape") && textOf(series.userParameters, "shape") != "auto";
    const bool tunable = series.device.runsKernels() && !series.device.isSplit && !reshaped;
    return {.task = task,
            .device = series.device.id,
            .variant = series.variant,
            .userParameters = series.userParameters,
            .tunedParameters =
                tunable ? tunings_.parametersFor(series.device, series.variant, task) : Values{},
            .timing = plan_.timing,
            .budgetSeconds = plan_.budgetSeconds,
            .predictedSeconds = predictedSeconds(index),
            .wantsAnswers = plan_.wantsAnswers && index + 1 == plan_.pointCount(),
            .wantsPicture = plan_.wantsPictures && pictured_ != &caseAt(index),
            .kernel = series.kernel,
            .guarded = plan_.guarded || task.definition,
            .confined = plan_.confined && series.kernel,
            .measuredCacheBytes = plan_.timing == Timing::Frame ? 0 : measuredCacheBytesOf(series.device)};
}

Point Sweep::runInHelper(const Device& device, const Job& job,
                         const std::function<void(const std::string&)>& onPhase) {
    Helpers& helpers = job.confined ? confinedHelpers_ : helpers_;
    Point point;
    bool sound = false;
    try {
        ChildProcess::Variables variables;
        if (job.confined) {
            if (!(confinedFolder_ ? *confinedFolder_ : confinedFolder_.emplace()).isValid()) {
                throw Error("no temporary folder could be made for a confined helper");
            }
            variables = confiningVariables(confinedFolder_->path().toStdString(), device.address);
        }
        Helper& helper =
            helpers.try_emplace(device.id, device.backend, device.address, variables).first->second;
        point = helper.run(job, plan_.timeoutSeconds, stop_, onPhase);
        sound = helper.isSound();
    } catch (const std::exception& error) {
        point.result.message = error.what();
    }
    if (!sound) {
        helpers.erase(device.id);
    }
    return point;
}

Point Sweep::runOn(const Device& device, const Job& job,
                   const std::function<void(const std::string&)>& onPhase) {
    Job complete = job;
    const auto runReference = [&](const Job& reference) {
        return runInHelper(*plan_.series.front().referenceDevice, reference, onPhase);
    };
    if (std::optional<Point> failure = addExpected(complete.task, runReference)) {
        return *failure;
    }
    return runInHelper(device, complete, onPhase);
}

/// For the series' trial device, if it has one: a CPU, which must run the kernel that the GPU will.
Job Sweep::trialJobAt(std::size_t index) const {
    Job job = jobAt(index);
    if (seriesAt(index).trialDevice && roleOf(job.variant) == Role::Tuned) {
        job.userParameters.emplace("shape", std::string("gpu"));
    }
    return job;
}

/// A kernel that hangs a display's GPU can take the desktop with it, so an edited one first runs where that
/// is harmless.
void Sweep::tryKernel(std::size_t index) {
    const std::optional<Device>& device = seriesAt(index).trialDevice;
    if (std::exchange(paceAt(index).tried, true) || !device) {
        return;
    }
    Job trial = trialJobAt(index);
    const Algorithm& algorithm = algorithmOf(trial.task);
    trial.task.inputs.clear();
    trial.task.size = parseSizeList(algorithm.defaultSizes).front().size;
    trial.timing = Timing::Once;
    trial.predictedSeconds = 0;
    const Result result = runOn(*device, trial, [](const std::string&) {}).result;
    if (result.status == Status::Crashed || result.status == Status::Timeout) {
        Result& barrier = paceAt(index).barrier.emplace();
        barrier.status = result.status;
        barrier.message = fmt::format("in a trial at size {} on {}: {}", toText(trial.task.size), device->id,
                                      result.message);
    }
}

void Sweep::review(std::size_t index, const Result& first) {
    const Series& series = seriesAt(index);
    const auto run = [&](const Job& job) {
        return runOn(series.trialDevice.value_or(series.device), job, [](const std::string&) {});
    };
    paceAt(index).review =
        reviewKernel(trialJobAt(index), first, plan_.awkwardCases, plan_.reviewsRaces, run, stop_);
}

void Sweep::placeOnRoofline(std::size_t index, Result& result, const std::function<void()>& onCounting) {
    const Series& series = seriesAt(index);
    // What is counted is generated data, which a file's need not resemble.
    if (!plan_.countedCase || !series.device.runsKernels() || roleOf(series.variant) == Role::Library ||
        !caseAt(index).task.inputs.empty() || !(result.gflops > 0 && result.gbytesPerSecond > 0)) {
        return;
    }
    std::optional<Explanation>& counted = paceAt(index).counted;
    if (!counted) {
        onCounting();
        // Oclgrind must run the kernel that the device ran.
        Job job = jobAt(index);
        if (const auto shape = result.parameters.find("shape"); shape != result.parameters.end()) {
            job.userParameters["shape"] = shape->second;
        }
        counted = explain({.job = job, .traffic = plan_.countedCase, .seconds = plan_.timeoutSeconds}, stop_);
    }
    if (const Figure intensity = counted->counts
                                     ? counted->counts->intensityAt(*result.gflops / *result.gbytesPerSecond)
                                     : std::nullopt) {
        result.values[countedIntensityKey] = *intensity;
    } else if (!counted->notes.empty()) {
        result.parameters[countingGapKey] = counted->notes.front();
    }
}

Point Sweep::measure(std::size_t index, int round, const OnActivity& onActivity) {
    Activity activity{.index = index,
                      .count = plan_.pointCount(),
                      .series = seriesAt(index).id(),
                      .size = toText(caseAt(index).task.size),
                      .phase = "generating",
                      .secondsLeft = secondsLeft(index)};
    onActivity(activity);
    tryKernel(index);
    Pace& pace = paceAt(index);
    Point point;
    if (pace.barrier && (caseAt(index).optional || pace.barrier->status != Status::Skipped)) {
        point.result = *pace.barrier;
        return point;
    }
    if (isTooSlow(index)) {
        point.result.status = Status::Skipped;
        point.result.predictedSeconds = predictedSeconds(index);
        point.result.message = fmt::format("too slow for the sweep: about {} a run, which is over {} budgets",
                                           formatSeconds(predictedSeconds(index)), tooSlowBudgets);
        return point;
    }

    Job job = jobAt(index);
    if (round > 1 && job.timing == Timing::Sampled) {
        job.timing = Timing::Resampled;
    }
    Stopwatch sinceActivity;
    point = runOn(seriesAt(index).device, job, [&](const std::string& phase) {
        if (sinceActivity.seconds() >= activityIntervalSeconds) {
            activity.phase = phase;
            activity.secondsLeft =
                std::max(activity.secondsLeft - sinceActivity.seconds(), secondsLeft(index + 1));
            sinceActivity = {};
            onActivity(activity);
        }
    });
    const Status status = point.result.status;
    const bool isReviewed = job.kernel || (!plan_.awkwardCases.empty() && job.task.definition &&
                                           roleOf(job.variant) != Role::Reference);
    if (isReviewed && !pace.review &&
        (status == Status::Ok || status == Status::Wrong || status == Status::Crashed)) {
        activity.phase = "reviewing";
        onActivity(activity);
        review(index, point.result);
    }
    if (point.result.isOk()) {
        pace.work = work_[index / paces_.size()];
        pace.computeSeconds = *point.result.computeSeconds;
        pictured_ = &caseAt(index);
        placeOnRoofline(index, point.result, [&] {
            activity.phase = "counting";
            onActivity(activity);
        });
    } else if (point.result.status == Status::Timeout) {
        Result& barrier = pace.barrier.emplace();
        barrier.status = Status::Skipped;
        barrier.message = fmt::format("left out of the sweep, since size {} timed out", activity.size);
    }
    return point;
}

void Sweep::release(const Device& device) {
    const auto helper = helpers_.find(device.id);
    if (helper != helpers_.end() && plan_.timing != Timing::Frame && !plan_.keepsInput) {
        helper->second.tell(ReleaseRequest{});
    }
}

void Sweep::identify(Result& result, std::size_t index) const {
    const Task& task = caseAt(index).task;
    const Series& series = seriesAt(index);
    result.algorithm = task.algorithm;
    result.device = series.device.id;
    result.deviceName = series.device.name;
    result.deviceLabel = series.device.label;
    result.variant = series.label();
    result.precision = toText(task.precision);
    result.size = toText(task.size);
    result.machine = machine_;
    result.driver = series.device.driver;
    result.baseline = plan_.baseline;
    result.input = inputNamesOf(task);
    result.inputSha256 = inputSumsOf(task);
    result.parameters.insert(series.userParameters.begin(), series.userParameters.end());
    result.parameters.insert(task.settings.begin(), task.settings.end());
    result.parameters["seed"] = static_cast<std::int64_t>(task.seed);
    markSwept(result, plan_.swept);
    if (!series.userParameters.empty() && !task.definition) {
        std::vector<std::string> names;
        names.reserve(series.userParameters.size());
        for (const auto& [name, value] : series.userParameters) {
            names.push_back(name);
        }
        result.parameters[setByUserKey] = joined(names, ",");
    }
    if (series.device.partitionUnits > 0) {
        result.parameters["compute_units"] = series.device.partitionUnits;
    }
    if (series.kernel) {
        result.parameters["replaces"] = series.variant;
        result.parameters["kernel_sha256"] =
            QCryptographicHash::hash(QByteArray::fromStdString(series.kernel->text),
                                     QCryptographicHash::Sha256)
                .toHex()
                .toStdString();
    }
    if (const std::optional<KernelReview>& review = paces_[index % paces_.size()].review) {
        review->annotate(result);
    }
    if (const auto peaks = peaks_.find(series.device.id); peaks != peaks_.end()) {
        result.peakGflops =
            task.precision == Precision::F64 ? peaks->second.f64Gflops : peaks->second.f32Gflops;
        result.peakGbytesPerSecond = peaks->second.memoryGbytesPerSecond;
    }
}

void Sweep::runCase(std::size_t first, const OnActivity& onActivity, const OnPoint& onPoint) {
    const std::size_t end = first + plan_.series.size();
    std::vector<std::vector<Point>> rounds(plan_.series.size());
    const auto deliver = [&](std::size_t index) {
        Point point = pooled(std::exchange(rounds[index - first], {}), "rounds");
        identify(point.result, index);
        onPoint(point);
    };
    for (int round = 1; round <= plan_.rounds; ++round) {
        for (std::size_t index = first; index < end && !stop_; ++index) {
            std::vector<Point>& taken = rounds[index - first];
            if (taken.empty() || taken.back().result.isOk()) {
                taken.push_back(measure(index, round, onActivity));
            }
            if (round < plan_.rounds) {
                continue;
            }
            // The next device's copy of the input should not have to fit in memory beside this one.
            if (index + 1 == end || seriesAt(index + 1).device.id != seriesAt(index).device.id) {
                release(seriesAt(index).device);
            }
            deliver(index);
        }
    }
    // A stop keeps the rounds that were finished.
    for (std::size_t index = first; index < end; ++index) {
        if (!rounds[index - first].empty()) {
            deliver(index);
        }
    }
}

void Sweep::run(const OnActivity& onActivity, const OnPoint& onPoint) {
    findPeaks(onActivity);
    for (std::size_t first = 0; first < plan_.pointCount() && !stop_; first += plan_.series.size()) {
        runCase(first, onActivity, onPoint);
    }
}

} // namespace speedlab
