#pragma once

#include "algorithms/common/iterations/cg_steps.h"

#include <array>
#include <numeric>

namespace speedlab {

/// The steps of CG with every vector on the host. `Loops` supplies multiply(x, y), which sets y = A x and
/// reports progress, and sum(count, body), the total of body(first, last) over ranges that cover [0, count).
template <typename T, typename Loops>
class CgOnHost final : public CgSteps {
public:
    CgOnHost(const CgOperands& operands, Loops& loops)
        : CgSteps(operands.rule), operands_(operands), n_(operands.given.size()),
          vectors_{operands.given, operands.b, operands.x}, loops_(loops) {
        for (Numbers& vector : vectors_) {
            if (vector.size() == 0) {
                vector = Numbers(precisionOf<T>, n_);
            }
        }
    }

    void solve() {
        if (Convergence* convergence = operands_.convergence) {
            convergence->squares.clear();
            do {
                advance(convergence->squares.size());
            } while (convergence->goesOnAfter(scalars_[CgScalar::Square]));
        }
        for (std::size_t iteration = 0; iteration < operands_.outerIterations; ++iteration) {
            invert(iteration);
        }
    }

private:
    T* at(Vector vector) const { return vectors_[vector].template as<T>().data(); }

    /// Sets each element of `vector` to valueAt(index).
    template <typename ValueAt>
    void assign(Vector vector, ValueAt valueAt) {
        loops_.sum(n_, [to = at(vector), valueAt](std::size_t first, std::size_t last) {
            const ValueAt local = valueAt;
            for (std::size_t i = first; i < last; ++i) {
                to[i] = local(i);
            }
            return 0.0;
        });
    }

    void multiply(Vector from, Vector to) override { loops_.multiply(at(from), at(to)); }
    void copy(Vector from, Vector to) override {
        assign(to, [x = at(from)](std::size_t i) { return x[i]; });
    }
    void clear(Vector vector) override {
        assign(vector, [](std::size_t) { return T{0}; });
    }
    void addScaled(CgScalar::Name factor, Vector from, Vector to) override {
        assign(to,
               [a = scalars_[factor], x = at(from), y = at(to)](std::size_t i) { return y[i] + a * x[i]; });
    }
    void redirect(Vector from) override {
        assign(P, [beta = scalars_[CgScalar::Beta], z = at(from), p = at(P)](std::size_t i) {
            return z[i] + beta * p[i];
        });
    }
    void precondition() override {
        assign(Z, [m = operands_.preconditioner.as<T>().data(), r = at(R)](std::size_t i) {
            return m[i] * r[i];
        });
    }

    /// In double, and in several sums at once, which the compiler may then keep in SIMD registers.
    void dot(Vector left, Vector right, CgScalar::Name result) override {
        scalars_[result] =
            static_cast<T>(loops_.sum(n_, [x = at(left), y = at(right)](std::size_t first, std::size_t last) {
                std::array<double, 16> sums{};
                for (; first + sums.size() <= last; first += sums.size()) {
                    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
                        sums[lane] += double{x[first + lane]} * y[first + lane];
                    }
                }
                return std::inner_product(x + first, x + last, y + first,
                                          std::accumulate(sums.begin(), sums.end(), 0.0));
            }));
    }

    void derive(CgStage stage, std::optional<std::size_t> record) override {
        deriveScalars(stage, rule, scalars_.data(),
                      stage == CgStage::Eigenvalue ? &operands_.figures.as<T>()[*record] : nullptr);
    }

    CgOperands operands_;
    std::size_t n_;
    std::array<Numbers, VectorCount> vectors_;
    std::array<T, CgScalar::Count> scalars_{};
    Loops& loops_;
};

/// What solves the problem, each time that it is called. The vectors are allocated once.
template <typename Loops>
std::function<void()> solverOnHost(const CgOperands& operands, Loops& loops) {
    return withReal(operands.given.precision(), [&]<typename T>(T) -> std::function<void()> {
        return [steps = std::make_shared<CgOnHost<T, Loops>>(operands, loops)] { steps->solve(); };
    });
}

} // namespace speedlab
