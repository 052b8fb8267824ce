#pragma once

#include "algorithms/common/factors/factor_problem.h"

namespace speedlab {

/// A = U B Vᵀ, with B bidiagonal.
class BidiagProblem : public FactorProblem {
public:
    BidiagProblem(Matrix input, bool vectors) : FactorProblem(std::move(input), vectors, true) {}

    bool isSvd() const override { return false; }
    /// Rounding can change B beyond recognition, so only the variant's own run can vouch for it.
    bool needsWitness() const override { return !wantsVectors; }
    Verdict check() override;
    std::vector<Answer> answers() const override;
};

} // namespace speedlab
