#pragma once

#include "algorithms/common/iterations/linear_system.h"

namespace speedlab {

/// Dense A x = b by x ← x + (b − A x) / diag(A). Throws InputError for a zero on the diagonal.
class JacobiProblem : public LinearSystem {
public:
    explicit JacobiProblem(const Task& task);

    Data subject() const override { return given_; }
    std::optional<Work> workDone() const override;

    Matrix a;

private:
    Wide times(const Wide& v) const override;
    std::vector<Step> firstSteps(std::size_t count) const override;
    Gap worstGap(const Wide& answer, const Wide& residual) const override;
    std::string breakdown() const override;
    /// |A| |v|
    Wide magnitudesTimes(const Wide& v) const;
    /// The most that each element of a computed b − A v is off by.
    Wide residualRounding(const Wide& v) const;

    Matrix given_;
    /// The row whose other entries weigh most beside its diagonal, and their ratio.
    Worst leastDominant_;
};

} // namespace speedlab
