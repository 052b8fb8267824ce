#pragma once

#include "execution/kernel_review.h"
#include "execution/peaks.h"
#include "explanation/explanation.h"
#include "helper/helper.h"
#include "planning/plan.h"
#include "tuning/tuning.h"

#include <QTemporaryDir>
#include <map>

namespace speedlab {

/// The helpers that are alive, by device id. One stays for each device in use, so that contexts and programs
/// are reused.
using Helpers = std::map<std::string, Helper>;

/// Works through one plan, point by point, on the calling thread.
class Sweep {
public:
    using OnActivity = std::function<void(const Activity&)>;
    using OnPoint = std::function<void(const Point&)>;

    Sweep(const Plan& plan, Helpers& helpers, const std::atomic<bool>& stop);

    void run(const OnActivity& onActivity, const OnPoint& onPoint);

private:
    /// What a series' points so far tell about its next.
    struct Pace {
        double work = 0;
        double computeSeconds = 0;
        /// Its kernel has had its trial, if it needs one.
        bool tried = false;
        /// How the rest of its points end without being run.
        std::optional<Result> barrier{};
        /// Of a user's kernel, once it has run.
        std::optional<KernelReview> review{};
        /// Of its kernel's traffic, if the plan asks for that, once it has given a right answer.
        std::optional<Explanation> counted{};
    };

    const Case& caseAt(std::size_t index) const { return plan_.cases[index / plan_.series.size()]; }
    const Series& seriesAt(std::size_t index) const { return plan_.series[index % plan_.series.size()]; }
    Pace& paceAt(std::size_t index) { return paces_[index % paces_.size()]; }
    double predictedSeconds(std::size_t index) const;
    bool isTooSlow(std::size_t index) const;
    double secondsLeft(std::size_t index) const;

    void findPeaks(const OnActivity& onActivity);
    Job jobAt(std::size_t index) const;
    Point runOn(const Device& device, const Job& job, const std::function<void(const std::string&)>& onPhase);
    Point runInHelper(const Device& device, const Job& job,
                      const std::function<void(const std::string&)>& onPhase);
    Job trialJobAt(std::size_t index) const;
    void tryKernel(std::size_t index);
    void review(std::size_t index, const Result& first);
    void placeOnRoofline(std::size_t index, Result& result, const std::function<void()>& onCounting);
    Point measure(std::size_t index, int round, const OnActivity& onActivity);
    void runCase(std::size_t first, const OnActivity& onActivity, const OnPoint& onPoint);
    void release(const Device& device);
    void identify(Result& result, std::size_t index) const;

    const Plan& plan_;
    Helpers& helpers_;
    const std::atomic<bool>& stop_;
    std::string machine_ = Machine::current().label;
    Tunings tunings_;
    /// By case, in the unit of the algorithm's rate.
    std::vector<double> work_;
    /// By series.
    std::vector<Pace> paces_;
    /// By device id.
    std::map<std::string, Peaks> peaks_;
    /// For confined jobs: the folder that they may write in, and their helpers, which end before it goes.
    std::optional<QTemporaryDir> confinedFolder_;
    Helpers confinedHelpers_;
    const Case* pictured_ = nullptr;
};

} // namespace speedlab
