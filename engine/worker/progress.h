#pragma once

#include "core/base/stopwatch.h"
#include "core/messages/protocol.h"

#include <atomic>
#include <functional>

namespace speedlab {

/// The CPU time that a driver may spend on compiling in one step. A user's source gets less, since it can
/// keep a compiler busy for ever.
constexpr double stockCompileSeconds = 300;
constexpr double editedCompileSeconds = 60;

/// Tells the runner that a job is moving, and ends the job when the runner has asked for that.
class Progress {
public:
    Progress(std::function<void(const ProgressReport&)> report, const std::atomic<bool>& cancelled)
        : report_(std::move(report)), cancelled_(cancelled) {}

    /// It reports nothing, and is never cancelled.
    static Progress silent() {
        static const std::atomic<bool> never = false;
        return {[](const ProgressReport&) {}, never};
    }

    /// Long work calls this between its steps, on the thread that began it. It is cheap. Throws Cancelled.
    void operator()() { announce(last_.phase, 0); }

    /// Begins a step that may take `silenceSeconds` without reporting. Throws Cancelled.
    void announce(const std::string& phase, double silenceSeconds);
    /// From now on a driver may compile: using the CPU counts as progress, for up to that much CPU time a
    /// step. 0 ends it.
    void allowCompiling(double cpuSeconds);

private:
    std::function<void(const ProgressReport&)> report_;
    const std::atomic<bool>& cancelled_;
    ProgressReport last_;
    Stopwatch sinceLast_;
};

} // namespace speedlab
