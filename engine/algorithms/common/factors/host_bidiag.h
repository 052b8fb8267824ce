#pragma once

#include "algorithms/common/factors/factor_problem.h"
#include "backends/host/runtime/host_run.h"

namespace speedlab {

/// Golub and Kahan's reduction, one reflector at a time. Matrices are kept column by column, so that every
/// inner loop runs along memory.
class BidiagLoops : public HostRun {
public:
    BidiagLoops(const Job& job, FactorProblem& factors);

    void execute(Progress& progress) override;

protected:
    /// Turns the scaled B, and the columns of `left` and `right`, into the problem's answer.
    virtual void finish(Bidiagonal b, Progress& progress);

    /// As parallelFor(), but a step too short to pay for waking the other threads stays on this one.
    void parallelForIfLong(std::size_t count, std::size_t cost, Progress& progress,
                           const RangeBody& body) const;

    FactorProblem& problem;
    Numbers left;
    Numbers right;

private:
    template <typename T>
    Bidiagonal reduce(Progress& progress);
    template <typename T>
    void formVectors(const Numbers& reflectors, const std::vector<double>& taus, std::size_t offset,
                     const Numbers& vectors, Progress& progress) const;

    /// The matrix, whose columns the left reflectors replace one by one.
    Numbers columns_;
    Numbers rightReflectors_;
    std::vector<double> leftTaus_;
    std::vector<double> rightTaus_;
};

} // namespace speedlab
