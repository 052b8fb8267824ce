#pragma once

#include "algorithms/common/iterations/opencl_iteration.h"
#include "algorithms/jacobi/opencl_rows.h"
#include "algorithms/jacobi/problem.h"
#include "backends/opencl/runtime/cl_run.h"

namespace speedlab {

/// Jacobi's iteration on the device, around a variant's product. `Base` is ClRun or derives from it.
template <typename Base>
class JacobiRun : public Base {
protected:
    JacobiRun(const ClJob& context, JacobiProblem& problem)
        : Base(context), system{problem.n,
                                this->input(problem.a.values.memory()),
                                this->input(problem.b.memory()),
                                this->input(problem.diagonal.memory()),
                                this->output(problem.x.memory()),
                                this->scratch(problem.n),
                                this->scratch(problem.n),
                                this->scratch(problem.n)},
          convergence_(problem.convergence), start_(this->input(problem.start.memory())),
          history_(this->scratch(convergence_.maxSteps + 1)) {
        // Not through fitted(), which would drop the product's tuned parameters.
        for (group_ = context.traits().suitsCpuShape() ? 1 : 1024; !buildCorrection(); group_ /= 2) {
        }
    }

    /// Queues y = A x.
    virtual void multiply(std::size_t step) = 0;

    JacobiRows::System system;

private:
    bool buildCorrection() {
        try {
            this->job.device().requireGroup({group_});
            correct_ =
                this->job.kernel("jacobi/correct.cl", "correct", {{"CPU_SHAPE", 0}, {"GROUP", group_}});
            correct_.require({group_});
            return true;
        } catch (const DoesNotFit&) {
            if (group_ == 1) {
                throw;
            }
            return false;
        }
    }

    void enqueue(Progress& progress) override {
        const ClJob& context = this->job;
        this->queue().enqueueCopyBuffer(start_, system.x, 0, 0, system.n * bytesOf(context.precision()));
        iterateOn(context, convergence_, history_, progress, [&](std::size_t step) {
            multiply(step);
            correct_({{group_}, {group_}}, system.n, step, convergence_.maxSteps,
                     context.real(convergence_.target), system.b, system.diagonal, system.y, system.x,
                     history_);
        });
    }

    Convergence& convergence_;
    cl::Buffer start_;
    cl::Buffer history_;
    Kernel correct_;
    std::size_t group_ = 1;
};

} // namespace speedlab
