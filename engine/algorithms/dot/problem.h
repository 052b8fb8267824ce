#pragma once

#include "problem/checks/expected_sum.h"

namespace speedlab {

/// a · b. With one file, a and b may be the same array.
class DotProblem : public Problem {
public:
    explicit DotProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {}; }

    Precision precision;
    Matrix a;
    Matrix b;
    /// Of elements.
    std::size_t count;
    /// The answer: one number.
    Numbers dot;

private:
    ExpectedSum expected_;
    bool generated_;
};

} // namespace speedlab
