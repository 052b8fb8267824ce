#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// C = A B, with A of m × k and B of k × n.
class GemmProblem : public Problem {
public:
    explicit GemmProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"product", c}}; }

    Precision precision;
    Matrix a;
    Matrix b;
    std::size_t m;
    std::size_t n;
    std::size_t k;
    Matrix c;

private:
    /// Freivalds' check: C X = A (B X) for a few random columns X, which costs n² and still involves every
    /// element.
    std::function<Verdict(const Matrix&)> projectionCheck_;
    bool generated_;
};

} // namespace speedlab
