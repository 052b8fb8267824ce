#pragma once

#include "algorithms/nmf/problem.h"

namespace speedlab {

/// An f64 run from the problem's start, which shares no code with any variant.
class NmfReference {
public:
    explicit NmfReference(const NmfProblem& problem);

    /// Holds the residual, its history and each element of W and H to this run's.
    Verdict judge(const NmfProblem& problem, bool generated) const;

private:
    /// As a fraction of ‖A‖², unless A is zero.
    double relative(double square) const { return squaredNorm_ > 0 ? square / squaredNorm_ : square; }

    double squaredNorm_;
    Matrix w_;
    Matrix h_;
    double residual_;
    std::vector<double> explained_;
};

/// The product of two matrices of any real precision, in f64.
Matrix productInF64(const Matrix& left, const Matrix& right);

} // namespace speedlab
