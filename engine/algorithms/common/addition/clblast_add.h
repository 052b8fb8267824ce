#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "backends/opencl/clblast/clblast.h"

namespace speedlab {

/// BLAS adds only in place, so b is copied first.
class ClBlastAdd : public ClBlastRun {
public:
    ClBlastAdd(const ClJob& context, AddProblem& problem)
        : ClBlastRun(context), count_(problem.count), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), sum_(output(problem.sum.values.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(job.precision(), [this]<typename T>(T) {
            queue().enqueueCopyBuffer(b_, sum_, 0, 0, count_ * sizeof(T));
            require(SPEEDLAB_CLBLAST(T, CLBlastSaxpy, CLBlastDaxpy)(count_, 1, a_(), 0, 1, sum_(), 0, 1,
                                                                    queueHandle(), nullptr));
        });
    }

    std::size_t count_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer sum_;
};

} // namespace speedlab
