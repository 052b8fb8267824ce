#pragma once

#include "core/base/stopwatch.h"
#include "core/messages/protocol.h"

#include <algorithm>

namespace speedlab {

/// Decides when a helper that sends nothing has hung.
class Deadline {
public:
    explicit Deadline(double timeoutSeconds) : timeoutSeconds_(timeoutSeconds) {}

    /// `cpuSeconds` is the CPU time that the helper has used so far.
    void renew(ProgressReport report, double cpuSeconds) {
        step_ = std::move(report);
        cpuAtStart_ = cpuAtRenewal_ = cpuSeconds;
        silence_ = {};
    }

    /// A compiler cannot report, but it keeps a CPU busy, which a driver that hangs mostly does not.
    bool hasPassed(double cpuSeconds) {
        constexpr double busySeconds = 0.05;
        // Helpers report no more often than this.
        constexpr double reportGraceSeconds = 0.25;
        if (cpuSeconds - cpuAtStart_ < step_.compileSeconds && cpuSeconds - cpuAtRenewal_ > busySeconds) {
            cpuAtRenewal_ = cpuSeconds;
            silence_ = {};
        }
        return silence_.seconds() > allowedSeconds() + reportGraceSeconds;
    }

    double allowedSeconds() const { return std::max(timeoutSeconds_, step_.silenceSeconds); }
    const std::string& phase() const { return step_.phase; }

private:
    double timeoutSeconds_;
    ProgressReport step_{"starting"};
    Stopwatch silence_;
    double cpuAtStart_ = 0;
    double cpuAtRenewal_ = 0;
};

} // namespace speedlab
