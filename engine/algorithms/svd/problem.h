#pragma once

#include "algorithms/common/factors/factor_problem.h"

namespace speedlab {

/// The thin A = U S Vᵀ. The singular values are `diagonal`, the largest first.
class SvdProblem : public FactorProblem {
public:
    SvdProblem(Matrix input, bool vectors) : FactorProblem(std::move(input), vectors, false) {}

    bool isSvd() const override { return true; }
    /// Any witness that passed its check has the input's singular values, so one serves all variants.
    bool needsWitness() const override { return !wantsVectors && witness.verdict.status != Status::Ok; }
    Verdict check() override;
    std::vector<Answer> answers() const override { return withVectors({"values", Matrix({n, 1}, diagonal)}); }
};

} // namespace speedlab
