#pragma once

#include "algorithms/common/vectors/summands.h"

namespace speedlab {

/// The sum of a vector. In u32 it wraps.
class ReduceProblem : public Problem {
public:
    explicit ReduceProblem(const Task& task);

    Data subject() const override { return summands_.x; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {}; }

    const Numbers& x() const { return summands_.x.values; }

    /// The answer: one number.
    Numbers sum;

private:
    Summands summands_;
};

} // namespace speedlab
