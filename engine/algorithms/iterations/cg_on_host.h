#pragma once

#include "algorithms/iterations/cg_steps.h"

#include <array>
#include <numeric>

namespace speedlab {

/// The steps of CG with every vector on the host. `Loops` supplies multiply(x, y), which sets y = A x and
/// reports progress, and sum(count, body), the total of body(first, last) over ranges that cover [0, count).
template <typename T, typename Loops>
class CgOnHost final : public CgSteps {
public:
    CgOnHost(const CgProblem& problem, Loops& loops)
        : CgOnHost(ruleOf(problem), problem.start, problem.b, problem.x, loops) {
        preconditioner_ = problem.preconditioner;
    }

    CgOnHost(const NasCgProblem& problem, Loops& loops)
        : CgOnHost({}, problem.ones, Numbers(precisionOf<T>, problem.size.n),
                   Numbers(precisionOf<T>, problem.size.n), loops) {
        figures_ = problem.figures;
    }

    void solve(CgProblem& problem) {
        problem.convergence.squares.clear();
        do {
            advance(problem.convergence.squares.size());
        } while (problem.convergence.goesOnAfter(scalars_[CgScalar::Square]));
    }

    void solve(const NasCgProblem& problem) {
        for (std::size_t iteration = 0; iteration < problem.size.iterations; ++iteration) {
            invert(iteration);
        }
    }

private:
    CgOnHost(const CgRule& rule, const Numbers& given, const Numbers& b, const Numbers& x, Loops& loops)
        : CgSteps(rule), n_(given.size()), vectors_{given, b, x}, loops_(loops) {
        for (const Vector vector : {R, Z, P, Q}) {
            vectors_[vector] = Numbers(precisionOf<T>, n_);
        }
    }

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
        assign(Z, [m = preconditioner_.as<T>().data(), r = at(R)](std::size_t i) { return m[i] * r[i]; });
    }

    /// In double, and in several sums at once, which the compiler may then keep in vector registers.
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
                      stage == CgStage::Eigenvalue ? &figures_.as<T>()[*record] : nullptr);
    }

    std::size_t n_;
    std::array<Numbers, VectorCount> vectors_;
    std::array<T, CgScalar::Count> scalars_{};
    Numbers preconditioner_;
    Numbers figures_;
    Loops& loops_;
};

/// What solves the problem, each time that it is called. The vectors are allocated once.
template <typename ProblemType, typename Loops>
std::function<void()> solverOnHost(ProblemType& problem, Loops& loops) {
    return withReal(problem.a.values.precision(), [&]<typename T>(T) -> std::function<void()> {
        return [&problem, steps = std::make_shared<CgOnHost<T, Loops>>(problem, loops)] {
            steps->solve(problem);
        };
    });
}

} // namespace speedlab
