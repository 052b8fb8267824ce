#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// What the tuned kernels that pass once over their arrays have in common.
struct Streaming {
    explicit Streaming(const ClJob& context)
        : job(context), isCpu(job.wantsCpuShape()),
          width(isCpu ? job.traits().vectorWidth(job.precision()) : 16 / bytesOf(job.precision())) {}

    Macros macros() const { return {{"CPU_SHAPE", isCpu ? 1 : 0}, {"WIDTH", width}}; }

    /// One work-item on a CPU, else the parameter `group`.
    std::size_t groupFor(const Kernel& kernel) const { return isCpu ? 1 : job.groupFor(kernel, 256)[0]; }

    /// How many work-groups a CPU gets for that many values: a few for each core, if there is work for them.
    std::size_t cpuGroups(std::size_t values) const {
        return std::clamp<std::size_t>(values >> 16, 1, 8 * job.traits().computeUnits);
    }

    /// A kernel's argument `streaming`: whether that many reals would push one another out of the cache.
    cl_int exceedsCache(std::size_t values) const {
        return values * bytesOf(job.precision()) > job.traits().cacheBytes ? 1 : 0;
    }

    static std::vector<Parameter> parameters() { return {groupParameter(), shapeParameter()}; }

    ClJob job;
    bool isCpu;
    /// The reals in a vector: a register's on a CPU, and 16 bytes on a GPU.
    std::size_t width;
};

/// Local memory with a real for each work-item of a work-group.
inline cl::LocalSpaceArg localScratch(const ClJob& job, std::size_t items) {
    return cl::Local(items * bytesOf(job.precision()));
}

} // namespace speedlab
