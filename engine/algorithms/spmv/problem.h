#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// y = A x, with A in CSR.
class SpmvProblem : public Problem {
public:
    explicit SpmvProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    /// A generated row of k entries may be off by 4 ε √k Σ |aᵢⱼ xⱼ|, and a file's by ExpectedSum's bound.
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"y", Matrix({a.rows, 1}, y)}}; }
    std::optional<Work> workDone() const override;

    Precision precision;
    SparseMatrix a;
    Numbers x;
    Numbers y;

private:
    bool generated_;
};

} // namespace speedlab
