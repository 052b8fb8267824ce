#pragma once

#include "core/result.h"
#include "worker/progress.h"

namespace speedlab {

/// A variant made ready for one problem: building and allocation happen in its constructor.
/// Every call blocks until its work is done, and measure() owns the clock.
class Run {
public:
    virtual ~Run() = default;

    /// Preparation that is done once for an input, such as converting a sparse format. False if there is
    /// none.
    virtual bool setUp() { return false; }
    /// Gives the device's copy of the answer the poison that the problem's holds.
    virtual void poison() {}
    virtual void upload() {}
    /// Untimed, before each execution: puts back what the last one overwrote.
    virtual void restore() {}
    virtual void execute(Progress& progress) = 0;
    /// Brings the answer to the host.
    virtual void download() {}
    /// Untimed, after download(): leaves the answer in the problem, if it is not there yet.
    virtual void deliver() {}

    /// False if it works on the host's own arrays, so that there is nothing to build or to transfer.
    virtual bool isOnDevice() const { return false; }
    /// Whether restore() is needed.
    virtual bool overwritesInput() const { return false; }
    /// Whether the last execution did one-off work as well, as where a driver compiles at the first launch.
    virtual bool wasCold() const { return false; }
    /// Executes once more, and returns the kernels' time by the device's own clock if it has one.
    virtual Figure deviceSeconds(Progress& /*progress*/) { return std::nullopt; }

    /// Untimed: what the executions so far did that is wrong whatever their answer, such as a write outside a
    /// buffer. Empty if nothing.
    virtual std::string fault() { return {}; }

    /// Why its time should be distrusted, such as a baseline that got too few threads.
    std::vector<std::string> warnings;
    /// What is needed to repeat it: tile sizes, threads, a library's name and version.
    Values parameters;
    /// What it counted in its last execution. They join the answer's figures.
    Values observed;
};

} // namespace speedlab
