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

    /// How many work-groups a CPU gets for that many values: one for each core that has 64 KiB to do, and
    /// the same few for each if there is more, so that the others take over from a core that wakes late.
    std::size_t cpuGroups(std::size_t values) const {
        const std::size_t units = job.traits().computeUnits;
        const std::size_t shares = std::max<std::size_t>(values * bytesOf(job.precision()) >> 16, 1);
        return shares < units ? shares : units * std::clamp<std::size_t>(shares / units / 2, 1, 8);
    }

    /// A kernel's argument `streaming`: whether that many reals would push one another out of the cache. A
    /// few cores of a large chip share its cache with others, and read it hardly faster than memory.
    cl_int exceedsCache(std::size_t values) const {
        const std::uint64_t cache =
            std::min<std::uint64_t>(job.traits().cacheBytes, job.traits().computeUnits << 24);
        return values * bytesOf(job.precision()) > cache ? 1 : 0;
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
