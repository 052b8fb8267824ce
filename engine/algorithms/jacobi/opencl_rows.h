#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// The kernels of jacobi/tuned, which give the heavy part of a step: y = A x.
class JacobiRows {
public:
    /// A is n × n. `next` and `carry` are scratch of n reals each, which sweep() keeps from step to step.
    struct System {
        std::size_t n;
        cl::Buffer a;
        cl::Buffer b;
        cl::Buffer diagonal;
        cl::Buffer x;
        cl::Buffer y;
        cl::Buffer next;
        cl::Buffer carry;
    };

    explicit JacobiRows(ClJob job);

    /// Queues y = A x for a band of rows: `a` holds rows × n reals, and `y` takes `rows`.
    void product(std::size_t rows, std::size_t n, const cl::Buffer& a, const cl::Buffer& x,
                 const cl::Buffer& y);

    /// Queues y = A x for that step, from about half of A. Steps come in order from 0, and between them x
    /// gets Jacobi's correction.
    void sweep(std::size_t step, const System& system);

    static std::vector<Parameter> parameters();

private:
    Grid gridFor(std::size_t rows) const;
    std::size_t bandHeight(std::size_t n) const;

    ClJob job_;
    bool cpuShape_;
    std::size_t rowsAtOnce_ = 0;
    std::size_t group_ = 1;
    Kernel sweep_;
    Kernel product_;
};

} // namespace speedlab
