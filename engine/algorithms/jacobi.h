#pragma once

#include "algorithms/linear_system.h"

namespace speedlab {

/// Dense A x = b by x ← x + (b − A x) / diag(A). Throws InputError for a zero on the diagonal.
class JacobiProblem : public LinearSystem {
public:
    explicit JacobiProblem(const Task& task);

    Data subject() const override { return a; }
    std::optional<Work> workDone() const override;

    Matrix a;

private:
    Wide times(const Wide& v) const override;
    Wide firstSquares(std::size_t count) const override;
    std::string breakdown() const override;

    /// The row whose other entries weigh most beside its diagonal, and their ratio.
    Worst leastDominant_;
};

Algorithm jacobiAlgorithm();

} // namespace speedlab
