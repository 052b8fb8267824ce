#pragma once

#include "algorithms/common/vectors/summands.h"

namespace speedlab {

/// sums[i] = x[0] + ... + x[i], or without x[i] if it is exclusive. In u32 they wrap.
class ScanProblem : public Problem {
public:
    explicit ScanProblem(const Task& task);

    Data subject() const override { return summands_.x; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"sums", Matrix({sums.size(), 1}, sums)}}; }

    const Numbers& x() const { return summands_.x.values; }

    bool isExclusive;
    Numbers sums;

private:
    Summands summands_;
};

} // namespace speedlab
