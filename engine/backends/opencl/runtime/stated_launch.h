#pragma once

#include "backends/opencl/runtime/cl_device.h"
#include "problem/file/own_launch.h"

namespace speedlab {

/// The launch that a user's kernel states for itself. Its expressions may use the task's dimensions, the
/// variant's parameters, and the kernel's own `int` arguments, which follow a launch that is cut into bands.
class StatedLaunch {
public:
    StatedLaunch(OwnLaunch own, const Task& task, std::shared_ptr<const Values> parameters);

    void noteArgument(cl_uint index, cl_int value) { arguments_[index] = value; }
    /// In place of the stock kernel's grid. It is evaluated once for each set of arguments, and so not while
    /// it is timed.
    const Grid& gridFor(const cl::Kernel& kernel, const Grid& stock);

private:
    OwnLaunch own_;
    Scope dimensions_;
    std::shared_ptr<const Values> parameters_;
    std::map<cl_uint, cl_int> arguments_;
    std::map<std::map<cl_uint, cl_int>, Grid> grids_;
};

} // namespace speedlab
