#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// The end of a reduction: a buffer for the work-groups' partial results, and the launch that combines them.
class CombinedParts {
public:
    enum class By { Sum, Largest };

    CombinedParts(const ClJob& job, std::size_t mostParts, By by);

    const cl::Buffer& buffer() const { return parts_; }
    /// Queues result[place] = the first `count` partial results, combined.
    void into(const cl::Buffer& result, std::size_t count, std::size_t place = 0);

private:
    std::size_t realBytes_;
    By by_;
    cl::Buffer parts_;
    Kernel kernel_;
    std::size_t items_;
};

} // namespace speedlab
