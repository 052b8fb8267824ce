#pragma once

#include "core/protocol.h"
#include "core/stopwatch.h"

#include <atomic>
#include <functional>

namespace speedlab {

/// Tells the runner that a job is moving, and ends the job when the runner has asked for that.
class Progress {
public:
    Progress(std::function<void(const ProgressReport&)> report, const std::atomic<bool>& cancelled)
        : report_(std::move(report)), cancelled_(cancelled) {}

    /// Long work calls this between its steps, on the thread that began it. It is cheap. Throws Cancelled.
    void operator()() { announce(last_.phase, 0); }

    /// Begins a step that may take `silenceSeconds` without reporting. Throws Cancelled.
    void announce(const std::string& phase, double silenceSeconds);

private:
    std::function<void(const ProgressReport&)> report_;
    const std::atomic<bool>& cancelled_;
    ProgressReport last_;
    Stopwatch sinceLast_;
};

} // namespace speedlab
