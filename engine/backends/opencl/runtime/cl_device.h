#pragma once

#include "backends/opencl/driver/traits.h"
#include "backends/opencl/runtime/guarded_buffers.h"
#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "core/job.h"
#include "worker/progress.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

namespace speedlab {

/// A build option.
constexpr const char* keepArgumentNames = " -cl-kernel-arg-info";

using Extents = std::array<std::size_t, 3>;

/// The shape of a launch. An extent of 0 counts as 1, so {{n}, {256}} is one-dimensional.
struct Grid {
    /// Rounded up to whole work-groups, so a kernel tests its bounds.
    Extents items;
    Extents group;
    bool driverChoosesGroup = false;
    /// The global offset in dimension 0.
    std::size_t offset = 0;
};

/// A work-group or its local memory is too large for the device, and a smaller one may do.
class DoesNotFit : public Unsupported {
public:
    using Unsupported::Unsupported;
};

struct Copies {
    std::size_t count = 0;
    std::size_t bytes = 0;

    void add(std::size_t size) {
        ++count;
        bytes += size;
    }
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
    const cl::Program& program(const KernelSource& source, const std::string& options,
                               const KernelFiles& problemFiles = {});

    /// Uninitialised. Throws Unsupported if it is over the device's limit.
    cl::Buffer allocate(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr);
    /// For as long as the result lives, allocate() takes its buffers from there.
    std::shared_ptr<GuardedBuffers> guardBuffers(Precision precision);
    /// Null if buffers are not guarded.
    std::shared_ptr<GuardedBuffers> guardedBuffers() const { return guarded_.lock(); }

    /// Throws DoesNotFit.
    void requireGroup(const Extents& group) const;
    /// Throws DoesNotFit.
    void requireLocalBytes(std::size_t bytes) const;

    /// Queues a kernel whose arguments are set. `identity` is equal for kernels of one name and program.
    void launch(const cl::Kernel& kernel, std::size_t identity, const Grid& grid);

    /// Copies between host and device in the middle of an execution, which are counted. read() waits.
    void write(const cl::Buffer& buffer, std::size_t bytes, const void* from) {
        queue_.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, from);
        copies.add(bytes);
    }
    void read(const cl::Buffer& buffer, std::size_t offset, std::size_t bytes, void* to) {
        queue_.enqueueReadBuffer(buffer, CL_TRUE, offset, bytes, to);
        copies.add(bytes);
    }
    Copies copies;

    /// Those that were launched on guarded buffers, in the order of their first launches.
    std::vector<KernelResources> launchedKernels() const;
    void forgetLaunchedKernels() { launched_.clear(); }

    /// Counts what is done only once: builds, allocations, and first launches of a shape.
    std::size_t oneOffs() const { return oneOffs_; }
    void noteOneOff() { ++oneOffs_; }

    /// While `work` runs, tells `progress` when the driver compiles, so that a slow compiler is not taken for
    /// an endless kernel.
    void reportCompiling(Progress& progress, const std::function<void()>& work);

    /// From the start of the first kernel that `work` launches to the end of the last, by the device's clock.
    std::optional<double> timeKernels(const std::function<void()>& work);

private:
    cl::Program compile(const std::string& text, const std::string& options) const;
    KernelResources resourcesOf(const cl::Kernel& kernel) const;
    void whileCompiling(const std::function<void()>& work);

    cl::Device handle_;
    Traits traits_;
    cl::Context context_;
    cl::CommandQueue queue_;
    std::map<std::string, cl::Program> programs_;
    std::set<std::tuple<std::size_t, Extents, bool, bool>> launchedShapes_;
    /// With their identities.
    std::vector<std::pair<std::size_t, KernelResources>> launched_;
    std::size_t oneOffs_ = 0;
    std::weak_ptr<GuardedBuffers> guarded_;
    Progress* progress_ = nullptr;
    bool timing_ = false;
    cl::Event firstEvent_;
    cl::Event lastEvent_;
};

} // namespace speedlab
