#pragma once

#include "algorithms/common/dense/dense_operands.h"

namespace speedlab {

/// sum = a + b, for vector-add and matrix-add. With one file, a and b may be the same array.
class AddProblem : public Problem {
public:
    AddProblem(const Task& task, SizeOf kind);

    Data subject() const override { return a; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"sum", sum}}; }

    Precision precision;
    Matrix a;
    Matrix b;
    Matrix sum;
    /// Of elements.
    std::size_t count;
};

} // namespace speedlab
