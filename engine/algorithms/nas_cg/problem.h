#pragma once

#include "algorithms/common/iterations/cg_operands.h"
#include "algorithms/nas_cg/nas_matrix.h"
#include "problem/algorithm.h"

namespace speedlab {

/// Inverse power iteration from x = 1: solve A z = x by 25 steps of CG, take zeta = shift + 1 / (x·z), and go
/// on with x = z / ‖z‖.
class NasCgProblem : public Problem {
public:
    explicit NasCgProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    /// The last zeta must be within 1e-10 of the published one.
    Verdict check() override;
    std::vector<Answer> answers() const override { return {}; }
    std::optional<Work> workDone() const override;
    /// `mops`, by the benchmark's nominal count.
    Values ratesAt(double seconds) const override;

    CgOperands operands() const {
        return {.given = ones, .outerIterations = size.iterations, .figures = figures};
    }

    /// Of that outer iteration, from 0.
    double zeta(std::size_t iteration) const { return size.shift + 1 / figures.at(2 * iteration); }

    NasClass size;
    SparseMatrix a;
    /// The first x.
    Numbers ones;
    /// The answer: x·z and ‖x − A z‖² of each outer iteration in turn.
    Numbers figures;
};

} // namespace speedlab
