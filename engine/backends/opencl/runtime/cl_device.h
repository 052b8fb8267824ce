#pragma once

#include "backends/opencl/runtime/traits.h"
#include "core/errors.h"
#include "core/kernel_source.h"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace speedlab {

using Extents = std::array<std::size_t, 3>;

constexpr std::size_t dividedUp(std::size_t count, std::size_t divisor) {
    return (count + divisor - 1) / divisor;
}

constexpr std::size_t roundedUp(std::size_t count, std::size_t multiple) {
    return dividedUp(count, multiple) * multiple;
}

/// The shape of a launch. An extent of 0 counts as 1, so {{n}, {256}} is one-dimensional.
struct Grid {
    /// Rounded up to whole groups, so a kernel tests its bounds.
    Extents items;
    Extents group;
};

/// A work-group or its local memory is too large for the device, and a smaller one may do.
class DoesNotFit : public Unsupported {
public:
    using Unsupported::Unsupported;
};

/// An open device: its context, its one in-order queue, and the programs built so far.
class ClDevice {
public:
    explicit ClDevice(const cl::Device& device);

    const Traits& traits() const { return traits_; }
    const cl::Device& handle() const { return handle_; }
    const cl::Context& context() const { return context_; }
    const cl::CommandQueue& queue() const { return queue_; }

    /// Builds it, or takes it from memory or from disk. Throws an Error with a line for each of the
    /// compiler's.
    const cl::Program& program(const KernelSource& source, const std::string& options);

    /// Uninitialised. Throws Unsupported if it is over the device's limit.
    cl::Buffer allocate(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr);

    /// Throws DoesNotFit.
    void requireGroup(const Extents& group) const;
    /// Throws DoesNotFit.
    void requireLocalBytes(std::size_t bytes) const;

    /// Queues a kernel whose arguments are set. `identity` is equal for kernels of one name and program.
    void launch(const cl::Kernel& kernel, std::size_t identity, const Grid& grid);

    /// Counts what is done only once: builds, allocations, and first launches of a shape.
    std::size_t oneOffs() const { return oneOffs_; }
    void noteOneOff() { ++oneOffs_; }

    /// From the start of the first kernel that `work` launches to the end of the last, by the device's clock.
    std::optional<double> timeKernels(const std::function<void()>& work);

private:
    cl::Program compile(const std::string& text, const std::string& options) const;

    cl::Device handle_;
    Traits traits_;
    cl::Context context_;
    cl::CommandQueue queue_;
    std::map<std::string, cl::Program> programs_;
    std::set<std::tuple<std::size_t, Extents, bool>> launchedShapes_;
    std::size_t oneOffs_ = 0;
    bool timing_ = false;
    cl::Event firstEvent_;
    cl::Event lastEvent_;
};

} // namespace speedlab
