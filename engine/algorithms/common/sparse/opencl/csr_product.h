#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// A run's ClRun::input.
using InputBuffer = std::function<cl::Buffer(const Memory&)>;

/// y = A x straight from CSR.
class CsrProduct {
public:
    enum class Step { Naive, Vector };

    CsrProduct(const ClJob& job, const SparseMatrix& a, const InputBuffer& input, Step step);

    void operator()(const cl::Buffer& x, const cl::Buffer& y);

private:
    std::size_t rows_;
    cl::Buffer starts_;
    cl::Buffer columns_;
    cl::Buffer values_;
    Kernel kernel_;
    Extents group_{};
    std::size_t lanes_ = 1;
};

} // namespace speedlab
