#include "algorithms/cg/problem.h"
#include "algorithms/common/iterations/opencl_cg.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class TunedCg : public FusedCg {
public:
    TunedCg(const ClJob& context, CgProblem& problem)
        : FusedCg(context, problem.a, problem.operands().rule, problem.preconditioner,
                  problem.convergence.maxSteps),
          convergence_(problem.convergence), b_(input(problem.b.memory())),
          start_(input(problem.start.memory())), x_(output(problem.x.memory())) {}

private:
    void enqueue(Progress& progress) override {
        queue().enqueueCopyBuffer(start_, x_, 0, 0, vectorBytes);
        product(x_, q);
        iterateOn(job, convergence_, history, progress, [this](std::size_t step) { advance(step, b_, x_); });
    }

    Convergence& convergence_;
    cl::Buffer b_;
    cl::Buffer start_;
    cl::Buffer x_;
};

} // namespace

ClVariants cgOpenclVariants() {
    return cgVariantsOf<CgProblem, TunedCg>("cg");
}

} // namespace speedlab
