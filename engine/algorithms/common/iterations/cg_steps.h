#pragma once

#include "algorithms/common/iterations/cg_operands.h"

namespace speedlab {

/// Conjugate gradients and NAS CG, over the operations that a host or a library supplies. No scalar is ever
/// returned, so a device can queue them all.
class CgSteps {
public:
    /// Given is cg's start, or the first x of NAS CG. Z is the preconditioned residual, and Q is A p.
    enum Vector { Given, B, X, R, Z, P, Q, VectorCount };

    virtual ~CgSteps() = default;

    /// Yields cg's residual after that many steps, as the record of that number.
    void advance(std::size_t step) {
        if (step == 0) {
            derive(CgStage::Start, std::nullopt);
            copy(Given, X);
            multiply(X, Q);
            copy(B, R);
            addScaled(CgScalar::MinusOne, Q, R);
            clear(P);
        } else {
            descend();
        }
        nextDirection(step);
    }

    /// One outer iteration of NAS CG, whose x is B and whose z is X. Its figures are two records.
    void invert(std::size_t iteration) {
        if (iteration == 0) {
            copy(Given, B);
        }
        derive(CgStage::Start, std::nullopt);
        clear(X);
        clear(P);
        copy(B, R);
        for (std::size_t step = 0; step < CgOperands::innerSteps; ++step) {
            nextDirection(std::nullopt);
            descend();
        }
        multiply(X, Q);
        addScaled(CgScalar::MinusOne, B, Q);
        dot(Q, Q, CgScalar::Square);
        dot(B, X, CgScalar::Rho);
        dot(X, X, CgScalar::Curvature);
        derive(CgStage::Eigenvalue, 2 * iteration);
        clear(B);
        addScaled(CgScalar::Alpha, X, B);
    }

protected:
    explicit CgSteps(const CgRule& rule) : rule(rule) {}

    /// to = A from
    virtual void multiply(Vector from, Vector to) = 0;
    virtual void copy(Vector from, Vector to) = 0;
    virtual void clear(Vector vector) = 0;
    virtual void dot(Vector left, Vector right, CgScalar::Name result) = 0;
    /// to += factor from
    virtual void addScaled(CgScalar::Name factor, Vector from, Vector to) = 0;
    /// p = from + beta p
    virtual void redirect(Vector from) = 0;
    /// z = r / diag(A)
    virtual void precondition() = 0;
    /// deriveScalars(), with the record of that number.
    virtual void derive(CgStage stage, std::optional<std::size_t> record) = 0;

    CgRule rule;

private:
    /// Moves x along p, to the least error.
    void descend() {
        multiply(P, Q);
        dot(P, Q, CgScalar::Curvature);
        derive(CgStage::Length, std::nullopt);
        addScaled(CgScalar::Alpha, P, X);
        addScaled(CgScalar::MinusAlpha, Q, R);
    }

    /// Makes the next p from r, conjugate to the last.
    void nextDirection(std::optional<std::size_t> record) {
        dot(R, R, CgScalar::Square);
        if (rule.preconditioned) {
            precondition();
            dot(R, Z, CgScalar::Rho);
        }
        derive(CgStage::Direction, record);
        redirect(rule.preconditioned ? Z : R);
    }
};

} // namespace speedlab
