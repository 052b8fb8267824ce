#pragma once

#include "problem/algorithm.h"

namespace speedlab {

class NmfReference;

/// A ≈ W H, with A of m × n, W of m × rank and H of rank × n. nmf_iteration.h has the steps.
class NmfProblem : public Problem {
public:
    explicit NmfProblem(const Task& task);

    Data subject() const override { return given_; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override;

private:
    Matrix given_;
    /// A is the given matrix times 2^-exponent, which changes no digit and keeps every product in range.
    int exponent_;
    bool generated_;
    std::shared_ptr<const NmfReference> reference_;

public:
    Precision precision;
    Matrix a;
    std::size_t m;
    std::size_t n;
    std::size_t rank;
    std::size_t iterations;
    Matrix startW;
    Matrix startH;

    Matrix w;
    Matrix h;
    /// For each step, ‖A‖² − ‖A − W H‖² as the step finds it. W's update yields it at no cost.
    Numbers explained;
};

} // namespace speedlab
