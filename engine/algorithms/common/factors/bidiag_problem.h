#pragma once

#include "algorithms/common/factors/factor_problem.h"

namespace speedlab {

/// A = U B Vᵀ, with B bidiagonal.
class BidiagProblem : public FactorProblem {
public:
    BidiagProblem(Matrix input, bool vectors) : FactorProblem(std::move(input), vectors, true) {}

    bool isSvd() const override { return false; }
    /// B is not unique under rounding, so it is compared with the B of the same variant's run with vectors.
    bool needsWitness() const override { return !wantsVectors; }
    Verdict check() override;
    std::vector<Answer> answers() const override;
};

} // namespace speedlab
