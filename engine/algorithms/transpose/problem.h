#pragma once

#include "problem/algorithm.h"

namespace speedlab {

class TransposeProblem : public Problem {
public:
    explicit TransposeProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"transpose", transposed}}; }

    Precision precision;
    Matrix a;
    Matrix transposed;
};

} // namespace speedlab
