#pragma once

#include "algorithms/common/dense/opencl/streaming.h"

namespace speedlab {

/// The launches of scan/tuned.cl over `count` elements of the job's precision.
class PrefixSums {
public:
    PrefixSums(const ClJob& job, std::size_t count);

    /// Queues the scan. The two buffers must differ.
    void operator()(const cl::Buffer& x, const cl::Buffer& sums, bool exclusive);

private:
    void prepareLookBack(const ClJob& job);
    void prepareTwoPasses(const ClJob& job);

    Streaming shape_;
    std::size_t count_;
    bool looksBack_ = false;
    std::size_t items_ = 1;
    std::size_t groups_ = 1;
    Kernel scan_;

    /// For two passes.
    Kernel sumChunks_;
    std::size_t chunk_ = 0;
    cl::Buffer totals_;

    /// For the look-back.
    cl::Buffer states_;
    cl::Buffer nextTile_;
    cl_uint epoch_ = 0;
};

} // namespace speedlab
