#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Finds the k × k windows whose values are all ≥ the threshold.
class BrightSpotsProblem : public Problem {
public:
    explicit BrightSpotsProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    /// The mask, as an f32 matrix of 0 and 1.
    std::vector<Answer> answers() const override;

    Precision precision;
    /// At most the shorter side, except that 2 is allowed for a single row or column.
    std::size_t k;
    /// Rounded to the precision as the data is, so that a value of 0.3 reaches a threshold of 0.3.
    double threshold;
    Matrix a;
    /// Of A's shape: 1 at the top-left corner of each bright window, and 0 everywhere else, the last k − 1
    /// rows and columns included.
    Array<std::uint8_t> mask;
    /// One number: the windows.
    Array<std::uint64_t> count{1};
};

} // namespace speedlab
