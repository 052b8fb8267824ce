#pragma once

#include "algorithms/common/factors/opencl/bidiagonal_svd.h"
#include "algorithms/common/factors/witnessed.h"
#include "backends/opencl/runtime/cl_run.h"

namespace speedlab {

/// A bidiagonalisation, and for the SVD what follows it.
class FactorRun : public ClRun {
public:
    FactorRun(const ClJob& context, FactorProblem& problem)
        : ClRun(context), problem_(problem), a_(input(problem.a.values.memory())),
          diagonal_(output(problem.diagonal.memory())) {
        const bool isTuned = roleOf(job.job().variant) == Role::Tuned;
        reduction_ = isTuned ? tunedReduction(job, problem) : naiveReduction(job, problem);
        if (problem.isSvd()) {
            svd_.emplace(job, problem, isTuned);
        }
        if (problem.offDiagonal.size() != 0) {
            offDiagonal_ = output(problem.offDiagonal.memory());
        }
        if (problem.wantsVectors) {
            vectors_ = {{Side::Left, output(problem.left.values.memory())},
                        {Side::Right, output(problem.right.values.memory())}};
        }
    }

private:
    void enqueue(Progress& progress) override {
        const std::size_t n = problem_.n;
        const cl::Buffer& b = reduction_->scaledB();
        reduction_->reduce(a_, progress);
        reduction_->unscale(svd_ ? svd_->findValues(b) : b, 0, n, diagonal_);
        if (problem_.offDiagonal.size() != 0) {
            reduction_->unscale(b, n, n - 1, offDiagonal_);
        }
        if (svd_ && problem_.wantsVectors) {
            svd_->findVectors(b, progress);
        }
        for (const auto& [side, q] : vectors_) {
            if (svd_) {
                svd_->placeVectors(side, reduction_->rowsOf(side), q);
                reduction_->apply(side, q, progress);
            } else {
                reduction_->form(side, q, progress);
            }
        }
    }

    FactorProblem& problem_;
    cl::Buffer a_;
    cl::Buffer diagonal_;
    cl::Buffer offDiagonal_;
    std::map<Side, cl::Buffer> vectors_;
    std::unique_ptr<Reduction> reduction_;
    std::optional<BidiagonalSvd> svd_;
};

} // namespace speedlab
