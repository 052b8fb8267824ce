#pragma once

#include "problem/checks/expected_sum.h"

namespace speedlab {

/// ‖A‖∞, the largest row sum of absolute values.
class NormProblem : public Problem {
public:
    explicit NormProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {}; }

    Precision precision;
    Matrix a;
    /// The answer: one number.
    Numbers norm;

private:
    ExpectedSum expected_;
    bool generated_;
};

} // namespace speedlab
