#pragma once

#include "algorithms/common/sparse/opencl/csr_product.h"
#include "algorithms/common/sparse/opencl/sliced_matrix.h"

namespace speedlab {

/// Our tuned y = A x, in the slices or chunks that suit the matrix and the device.
class TunedProduct {
public:
    /// Builds the kernels.
    TunedProduct(ClJob job, SparseMatrix a);

    /// Converts the matrix, once, before any product.
    void setUp(const InputBuffer& input);

    void operator()(const cl::Buffer& x, const cl::Buffer& y) { queue(x, y, partialSums_, false); }
    /// Also leaves partial sums of x·y in `dotPartials`, and returns their number: at most mostDotPartials().
    std::size_t withDot(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials) {
        return queue(x, y, dotPartials, true);
    }

    /// The work-groups that keep the device busy with so many elements.
    std::size_t groupsFor(std::size_t elements) const;
    std::size_t group() const { return group_; }
    std::size_t mostDotPartials() const;

    static std::vector<Parameter> parameters();

private:
    /// Queues the first kernel, and returns its number of work-groups.
    using Launch = std::function<std::size_t(const cl::Buffer& x, const cl::Buffer& y,
                                             const cl::Buffer& dotPartials, bool withDot)>;

    Slicing slicing() const;
    bool wantsChunks(const Slicing& slicing) const;
    LongSegments setUpSlices(const Slicing& slicing, const InputBuffer& input);
    LongSegments setUpChunks(const InputBuffer& input);
    std::size_t queue(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials, bool withDot);
    cl::Buffer zeros(std::size_t bytes) const;
    bool hasPtx() const { return job_.traits().nvidiaArchitecture != 0; }
    Grid gridOf(std::size_t groups) const { return {{groups * group_}, {group_}}; }

    ClJob job_;
    SparseMatrix a_;
    bool cpuShape_;
    std::size_t height_;
    std::size_t group_ = 1;
    std::size_t unroll_ = 1;
    std::size_t groupsPerUnit_ = 1;
    std::map<std::string, Kernel> kernels_;
    Launch launch_;
    std::size_t panels_ = 0;
    /// The long segments that are left to sumLong.
    std::size_t longSegments_ = 0;
    std::size_t itemsPerLongSegment_ = 1;
    cl::Buffer longStarts_;
    cl::Buffer longTargets_;
    cl::Buffer partialSums_;
};

} // namespace speedlab
