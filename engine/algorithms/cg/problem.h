#pragma once

#include "algorithms/common/iterations/cg_operands.h"
#include "algorithms/common/iterations/linear_system.h"

namespace speedlab {

/// Sparse A x = b by conjugate gradients. Throws InputError for a matrix that is not symmetric, or that is
/// plainly not positive definite.
class CgProblem : public LinearSystem {
public:
    explicit CgProblem(const Task& task);

    Data subject() const override { return given_; }
    std::optional<Work> workDone() const override;

    CgOperands operands() {
        return {.rule = {idleBelow, true, preconditioner.size() != 0},
                .given = start,
                .convergence = &convergence,
                .b = b,
                .x = x,
                .preconditioner = preconditioner};
    }

    SparseMatrix a;
    /// 1 / diag(A) for Jacobi's preconditioner; empty for none.
    Numbers preconditioner;
    /// Once ‖r‖² is this small, further steps leave x and r alone, since they would only underflow.
    double idleBelow = 0;

private:
    CgProblem(const Task& task, SparseMatrix matrix);

    Wide times(const Wide& v) const override;
    std::vector<Step> firstSteps(std::size_t count) const override;
    Gap worstGap(const Wide& answer, const Wide& residual) const override;
    std::string breakdown() const override;
    std::string divergence() const;

    SparseMatrix given_;
};

} // namespace speedlab
