#pragma once

#include "algorithms/common/factors/opencl/reduction.h"

namespace speedlab {

/// The SVD of a bidiagonal matrix on the device. Its `b` is a Reduction's scaledB().
class BidiagonalSvd {
public:
    BidiagonalSvd(ClJob job, const FactorProblem& problem, bool isTuned);

    /// Queues the bisection, and returns the buffer that gets the singular values, the largest first.
    const cl::Buffer& findValues(const cl::Buffer& b);

    /// The host iterates on B while the device applies the rotations that it has found so far.
    void findVectors(const cl::Buffer& b, Progress& progress);
    /// Queues q = that side's vectors as columns, in the values' order, above zeros.
    void placeVectors(Side side, std::size_t rows, const cl::Buffer& q);

private:
    template <typename T>
    void iterate(const cl::Buffer& b, Progress& progress);

    ClJob job_;
    std::size_t n_;
    bool cpuShape_;
    Kernel bisect_;
    Grid bisection_{};
    cl::Buffer values_;

    Kernel startVectors_;
    Kernel applySweeps_;
    Kernel placeVectors_;
    std::size_t group_ = 1;
    cl::Buffer vectors_;
    cl::Buffer spans_;
    cl::Buffer rotations_;
    cl::Buffer order_;
};

} // namespace speedlab
