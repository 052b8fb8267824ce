#include "worker/measure.h"

#include "core/base/statistics.h"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// Shorter work is repeated in a batch, so that the clock's own overhead and resolution do not show.
constexpr double shortestSampleSeconds = 200e-6;
constexpr std::size_t mostSamples = 200;
/// An execution that included compiling is repeated, unless it took so long that compiling hardly counts.
constexpr double longestRepeatedSeconds = 30;

class Measurement {
public:
    Measurement(const Job& job, const Work& estimate, Problem& problem, Progress& progress)
        : job_(job), estimate_(estimate), problem_(problem), progress_(progress),
          // With no earlier point to go by, assume a slow device.
          expectedSeconds_(job.predictedSeconds > 0 ? job.predictedSeconds
                                                    : estimate.flops / 5e9 + estimate.bytes / 2e9) {}

    Result take(const std::function<std::unique_ptr<Run>()>& build) {
        prepare(build);
        poison();
        result_.uploadSeconds = transfer(&Run::upload);
        result_.sampleSeconds = {warmUp()};
        const bool fitsBudget = expectedSeconds_ <= job_.budgetSeconds;
        if (job_.timing == Timing::Resampled && fitsBudget) {
            result_.sampleSeconds = sampleExecutions();
        }
        result_.downloadSeconds = transfer(&Run::download);
        const bool isRight = check();
        progress_.allowCompiling(0);
        if (isRight && job_.timing == Timing::Sampled && fitsBudget) {
            poison();
            result_.uploadSeconds = sampleTransfer(&Run::upload);
            result_.sampleSeconds = sampleExecutions();
            result_.downloadSeconds = sampleTransfer(&Run::download);
            if (check()) {
                readDeviceClock();
            }
        }
        summarise();
        return result_;
    }

private:
    void prepare(const std::function<std::unique_ptr<Run>()>& build) {
        progress_.announce("building", estimate_.footprint / 1e8);
        progress_.allowCompiling(job_.hasUsersCode() ? editedCompileSeconds : stockCompileSeconds);
        const double buildSeconds = secondsOf([&] { run_ = build(); });
        if (run_->isOnDevice()) {
            result_.buildSeconds = buildSeconds;
        }
        // Drivers and libraries also compile at a first launch, so that stays allowed until the first check
        // is done. A user's kernel may never end, so its run must tell compiling from running.
        if (job_.hasUsersCode() || !run_->isOnDevice()) {
            progress_.allowCompiling(0);
        }
        const Stopwatch settingUp;
        if (run_->setUp()) {
            result_.setupSeconds = settingUp.seconds();
        }
    }

    void poison() {
        progress_.announce("running", estimate_.footprint / 1e8);
        problem_.poison();
        run_->poison();
    }

    double transfer(void (Run::*direction)()) {
        progress_.announce("running", estimate_.footprint / 1e8);
        const double seconds = secondsOf([&] { (*run_.*direction)(); });
        return run_->isOnDevice() ? seconds : 0;
    }

    double sampleTransfer(void (Run::*direction)()) {
        const Stopwatch sampling;
        std::vector<double> samples{transfer(direction)};
        while (run_->isOnDevice() && samples.size() < 7 && sampling.seconds() < job_.budgetSeconds / 8) {
            samples.push_back(transfer(direction));
        }
        return quartilesOf(samples).median;
    }

    /// The mean time of `count` executions.
    double execute(std::size_t count = 1) {
        progress_.announce("running", 5 * expectedSeconds_);
        double seconds = 0;
        if (run_->overwritesInput()) {
            for (std::size_t done = 0; done < count; ++done) {
                run_->restore();
                seconds += secondsOf([this] { run_->execute(progress_); });
            }
        } else {
            seconds = secondsOf([&] {
                for (std::size_t done = 0; done < count; ++done) {
                    run_->execute(progress_);
                }
            });
        }
        return expectedSeconds_ = seconds / static_cast<double>(count);
    }

    /// The time of the first execution that did nothing but compute. What the earlier ones took beyond that
    /// counts as build time.
    double warmUp() {
        const double first = execute();
        if (!run_->wasCold() || job_.timing == Timing::Untimed || first > longestRepeatedSeconds) {
            return first;
        }
        double warm = execute();
        if (run_->wasCold() && warm < job_.budgetSeconds) {
            warm = execute();
        }
        if (result_.buildSeconds) {
            *result_.buildSeconds += std::max(first - warm, 0.0);
        }
        return warm;
    }

    std::vector<double> sampleExecutions() {
        const Stopwatch sampling;
        // The warm-up ran on cold caches, so short work is timed once more to size its batch.
        if (expectedSeconds_ < job_.budgetSeconds / 100) {
            execute();
        }
        // Samples are spread over a tenth of the budget at least: samples that agree within a short burst may
        // all have met the same disturbance.
        const double leastSeconds = job_.budgetSeconds / 10;
        const double sampleSeconds = std::max(shortestSampleSeconds, 2 * leastSeconds / mostSamples);
        const auto batch =
            static_cast<std::size_t>(std::ceil(sampleSeconds / std::max(expectedSeconds_, 1e-8)));
        std::vector<double> samples;
        do {
            samples.push_back(execute(batch));
        } while (samples.size() < mostSamples &&
                 sampling.seconds() + expectedSeconds_ * static_cast<double>(batch) <= job_.budgetSeconds &&
                 (sampling.seconds() < leastSeconds || !isSteady(samples)));
        return samples;
    }

    bool check() {
        progress_.announce("checking", harnessSeconds(estimate_));
        run_->deliver();
        Verdict verdict = job_.timing == Timing::Frame ? problem_.spotCheck() : problem_.check();
        result_.status = verdict.status;
        result_.message = std::move(verdict.message);
        result_.error = verdict.error;
        result_.tolerance = verdict.tolerance;
        result_.values = std::move(verdict.values);
        result_.history = std::move(verdict.history);
        if (std::string fault = run_->fault(); !fault.empty()) {
            result_.status = Status::Wrong;
            result_.message = std::move(fault);
        }
        return result_.isOk();
    }

    /// Kept only where it is plausible beside the host's clock: some drivers report 1 ns for any kernel.
    void readDeviceClock() {
        const Quartiles host = quartilesOf(result_.sampleSeconds);
        if (host.median > job_.budgetSeconds / 8) {
            return;
        }
        progress_.announce("running", 5 * expectedSeconds_);
        run_->restore();
        const Figure device = run_->deviceSeconds(progress_);
        constexpr double launchSeconds = 100e-6;
        if (device > std::max(host.lower / 2 - launchSeconds, 100e-9) && device < 1.25 * host.upper) {
            result_.deviceSeconds = device;
        }
    }

    void summarise() {
        const Quartiles compute = quartilesOf(result_.sampleSeconds);
        result_.computeSeconds = compute.median;
        result_.computeQ1Seconds = compute.lower;
        result_.computeQ3Seconds = compute.upper;
        result_.totalSeconds = *result_.uploadSeconds + compute.median + *result_.downloadSeconds;
        result_.parameters = run_->parameters;
        result_.warnings = run_->warnings;
        if (result_.isOk() && compute.median > 0) {
            const Work work = problem_.workDone().value_or(estimate_);
            result_.values.merge(problem_.ratesAt(compute.median));
            result_.values.insert(run_->observed.begin(), run_->observed.end());
            result_.gflops = work.flops / compute.median / 1e9;
            result_.gbytesPerSecond = work.bytes / compute.median / 1e9;
        }
    }

    const Job& job_;
    Work estimate_;
    Problem& problem_;
    Progress& progress_;
    /// The expected time of the next execution.
    double expectedSeconds_;
    std::unique_ptr<Run> run_;
    Result result_;
};

} // namespace

Result measure(const Job& job, const Work& estimate, Problem& problem,
               const std::function<std::unique_ptr<Run>()>& build, Progress& progress) {
    return Measurement(job, estimate, problem, progress).take(build);
}

double harnessSeconds(const Work& estimate) {
    return 10 + estimate.footprint / 2e6 + estimate.flops / 2e8;
}

} // namespace speedlab
