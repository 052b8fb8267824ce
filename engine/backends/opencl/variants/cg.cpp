#include "algorithms/iterations/cg_on_host.h"
#include "backends/opencl/operations/iteration.h"
#include "backends/opencl/variants.h"
#include "backends/opencl/variants/sparse_run.h"

namespace speedlab {
namespace {

/// Only the product is on the device, so two vectors travel at every step.
class NaiveCg : public SparseRun {
public:
    template <typename ProblemType>
    NaiveCg(const ClJob& context, ProblemType& problem)
        : SparseRun(context), n_(problem.a.rows), x_(scratch(n_)), y_(scratch(n_)),
          product_(job, problem.a, inputs(), CsrProduct::Step::Naive), solve_(solverOnHost(problem, *this)) {}

    template <typename T>
    void multiply(const T* x, T* y) {
        queue().enqueueWriteBuffer(x_, CL_FALSE, 0, n_ * sizeof(T), x);
        product_(x_, y_);
        queue().enqueueReadBuffer(y_, CL_TRUE, 0, n_ * sizeof(T), y);
        (*progress_)();
    }

    template <typename Body>
    static double sum(std::size_t count, const Body& body) {
        return body(0, count);
    }

private:
    void enqueue(Progress& progress) override {
        progress_ = &progress;
        solve_();
    }

    std::size_t n_;
    cl::Buffer x_;
    cl::Buffer y_;
    CsrProduct product_;
    std::function<void()> solve_;
    Progress* progress_ = nullptr;
};

/// The steps of kernels/cg/tuned.cl.
class FusedCg : public TunedSparseRun {
protected:
    FusedCg(const ClJob& context, const SparseMatrix& a, const CgRule& rule, const Numbers& preconditioner,
            std::size_t maxSteps)
        : TunedSparseRun(context, a), n(a.rows), history(scratch(maxSteps + 1)), rule_(rule),
          preconditioner_(input(preconditioner.memory())) {}

    Kernel kernel(const std::string& name) const {
        return job.kernel("cg/tuned.cl", name,
                          {{"CPU_SHAPE", job.wantsCpuShape()},
                           {"GROUP", product.group()},
                           {"PRECONDITIONED", rule_.preconditioned}});
    }

    /// Queues the work that yields the residual after that many steps. At step 0, q must hold A x.
    void advance(std::size_t step, const cl::Buffer& b, const cl::Buffer& x) {
        const std::size_t old = step % 2;
        const Real idleBelow = job.real(rule_.idleBelow);
        if (step == 0) {
            begin_(grid, n, preconditioner_, b, q, r_, p_, scalars_, residualShares_);
        } else {
            const std::size_t shareCount = product.withDot(p_, q, shares);
            descend_(grid, n, old, idleBelow, cl_int{rule_.needsDefinite}, shareCount, shares,
                     preconditioner_, q, r_, scalars_, residualShares_);
        }
        turn_(grid, n, old, idleBelow, step, residualShares_, preconditioner_, r_, p_, x, scalars_, history);
    }

    std::size_t n;
    std::size_t vectorBytes = n * bytesOf(job.precision());
    Grid grid{{product.groupsFor(n) * product.group()}, {product.group()}};
    cl::Buffer history;
    cl::Buffer q = scratch(n);
    cl::Buffer shares = scratch(3 * product.mostShares());

private:
    CgRule rule_;
    cl::Buffer preconditioner_;
    cl::Buffer r_ = scratch(n);
    cl::Buffer p_ = scratch(n);
    cl::Buffer scalars_ = scratch(6);
    cl::Buffer residualShares_ = scratch(2 * product.mostShares());
    Kernel begin_ = kernel("begin");
    Kernel descend_ = kernel("descend");
    Kernel turn_ = kernel("turn");
};

class TunedCg : public FusedCg {
public:
    TunedCg(const ClJob& context, CgProblem& problem)
        : FusedCg(context, problem.a, ruleOf(problem), problem.preconditioner, problem.convergence.maxSteps),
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

class TunedNasCg : public FusedCg {
public:
    TunedNasCg(const ClJob& context, NasCgProblem& problem)
        : FusedCg(context, problem.a, {}, {}, NasCgProblem::innerSteps), iterations_(problem.size.iterations),
          ones_(input(problem.ones.memory())), figures_(output(problem.figures.memory())) {}

private:
    void enqueue(Progress& progress) override {
        queue().enqueueCopyBuffer(ones_, x_, 0, 0, vectorBytes);
        queue().enqueueFillBuffer(z_, cl_int{0}, 0, vectorBytes);
        queue().enqueueFillBuffer(q, cl_int{0}, 0, vectorBytes);
        for (std::size_t iteration = 0; iteration < iterations_; ++iteration) {
            for (std::size_t step = 0; step <= NasCgProblem::innerSteps; ++step) {
                advance(step, x_, z_);
            }
            product(z_, q);
            measure_(grid, n, x_, z_, q, shares);
            normalise_(grid, n, iteration, shares, x_, z_, q, figures_);
            queue().finish();
            progress();
        }
    }

    std::size_t iterations_;
    cl::Buffer ones_;
    cl::Buffer figures_;
    cl::Buffer x_ = scratch(n);
    cl::Buffer z_ = scratch(n);
    Kernel measure_ = kernel("measure");
    Kernel normalise_ = kernel("normalise");
};

template <typename ProblemType, typename Tuned>
ClVariants variantsOf(const std::string& algorithm) {
    return {{{"",
              algorithm,
              "naive",
              "only the product is on the device, and vectors are copied at every step",
              {"spmv/naive.cl"},
              {groupParameter()}},
             runOf<NaiveCg, ProblemType>()},
            {{"",
              algorithm,
              "tuned",
              "the whole iteration on the device, in fused kernels",
              {"cg/tuned.cl", "spmv/tuned.cl"},
              TunedProduct::parameters()},
             runOf<Tuned, ProblemType>()}};
}

} // namespace

ClVariants cgKernels() {
    ClVariants variants = variantsOf<CgProblem, TunedCg>("cg");
    std::ranges::copy(variantsOf<NasCgProblem, TunedNasCg>("nas-cg"), std::back_inserter(variants));
    return variants;
}

} // namespace speedlab
