#pragma once

#include "algorithms/algorithm.h"
#include "algorithms/iterations/convergence.h"

namespace speedlab {

/// A x = b, for an iterative solver. A run fills `x` and `convergence.squares`.
class LinearSystem : public Problem {
public:
    void poison() override;
    /// The true residual may be the tolerance plus ε √steps ‖A‖∞ ‖x‖ / ‖b‖.
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"x", Matrix({n, 1}, x)}}; }

    Precision precision;
    std::size_t n;
    Numbers diagonal;
    Numbers b;
    Numbers start;
    Numbers x;
    Convergence convergence;

protected:
    using Wide = std::vector<long double>;

    LinearSystem(const Task& task, std::size_t unknowns);

    /// The last step of a constructor, when A and its diagonal are there: makes b and the stopping rule.
    void pose(const Task& task, double matrixNorm);

    /// A v, in higher precision and by no variant's code.
    virtual Wide times(const Wide& v) const = 0;
    /// The method's first residuals ‖r‖², likewise.
    virtual Wide firstSquares(std::size_t count) const = 0;
    /// Why the method cannot succeed, if the residuals show it; else empty.
    virtual std::string breakdown() const = 0;

    static Wide widened(const Numbers& numbers);
    static long double dot(const Wide& left, const Wide& right);
    Wide residualOf(const Wide& v) const;

    /// ‖A‖∞
    double normA = 0;
    /// ‖b‖₂, or 1 if b is zero.
    double normB = 1;

private:
    Verdict judgeFixedSteps(double residual, double rounding, const std::vector<double>& history) const;

    double tolerance_;
};

/// What jacobi and cg have in common: `tolerance`, `max-iterations`, and the inputs A, b and the start.
Algorithm solverAlgorithm(std::string id, std::string title, std::string summary, std::string defaultSizes);

/// The input at that index, which must be a vector of `length` elements. Throws InputError.
void requireVector(const Task& task, std::size_t index, const std::string& name, std::size_t length);

} // namespace speedlab
