#pragma once

#include "runner/helper.h"
#include "runner/runner.h"

#include <map>

namespace speedlab {

/// The helpers that are alive, by device id. One stays for each device in use, so that contexts and programs
/// are reused.
using Helpers = std::map<std::string, Helper>;

/// Works through one plan, point by point, on the calling thread.
class Sweep {
public:
    Sweep(const Plan& plan, Helpers& helpers, const std::atomic<bool>& stop);

    void run(const std::function<void(const Activity&)>& onActivity,
             const std::function<void(const Point&)>& onPoint);

private:
    /// What a series' last finished point tells about its next.
    struct Pace {
        double work = 0;
        double computeSeconds = 0;
    };

    const Case& caseAt(std::size_t index) const { return plan_.cases[index / plan_.series.size()]; }
    const Series& seriesAt(std::size_t index) const { return plan_.series[index % plan_.series.size()]; }
    double predictedSeconds(std::size_t index) const;
    bool isTooSlow(std::size_t index) const;
    double secondsLeft(std::size_t index) const;
    Point measure(std::size_t index, bool wantsPicture,
                  const std::function<void(const std::string&)>& onPhase);
    void identify(Result& result, std::size_t index) const;

    const Plan& plan_;
    Helpers& helpers_;
    const std::atomic<bool>& stop_;
    std::string machine_ = Machine::current().label;
    /// By case, in the unit of the algorithm's rate.
    std::vector<double> work_;
    /// By series.
    std::vector<Pace> paces_;
};

} // namespace speedlab
