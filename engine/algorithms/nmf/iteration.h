#pragma once

#include "algorithms/nmf/problem.h"

#include <optional>

/// Lee and Seung's iteration, written once for every backend over three operations.
namespace speedlab {

/// An update leaves a factor's element at least this, or else exactly 0. So no denominator, which is a
/// product of three, underflows, and nothing decays into the slow subnormal range.
constexpr double nmfFloor(Precision precision) {
    return precision == Precision::F32 ? 0x1p-40 : 0x1p-330;
}

/// One element's update. A zero row or column of A gives 0, and no division.
template <typename T>
constexpr T nmfUpdated(T factor, T numerator, T denominator) {
    constexpr auto floor = static_cast<T>(nmfFloor(precisionOf<T>));
    const T updated = factor * numerator / (denominator > 0 ? denominator : 1);
    return numerator > 0 ? (updated > floor ? updated : floor) : 0;
}

/// One element's term of NmfProblem::explained, from its value before the update.
template <typename T>
constexpr T nmfExplained(T factor, T numerator, T denominator) {
    return factor * (2 * numerator - denominator);
}

/// The matrices of a run, each row-major without padding. Gram has rank² elements, and the last two have
/// nmfScratchCount().
enum class NmfArray { A, W, H, Gram, Numerator, Denominator };

inline std::size_t nmfScratchCount(const NmfProblem& problem) {
    return std::max(problem.m, problem.n) * problem.rank;
}

/// result = left · right, of m × k and k × n. At most one of the two is stored as its transpose.
struct NmfProduct {
    enum class Transposed { Neither, Left, Right };

    NmfArray result;
    NmfArray left;
    NmfArray right;
    Transposed transposed;
    std::size_t m;
    std::size_t n;
    std::size_t k;

    bool transposesLeft() const { return transposed == Transposed::Left; }
    bool transposesRight() const { return transposed == Transposed::Right; }
    /// Between the rows as they are stored.
    std::size_t leftStride() const { return transposesLeft() ? m : k; }
    std::size_t rightStride() const { return transposesRight() ? k : n; }
};

class NmfOperations {
public:
    virtual ~NmfOperations() = default;

    /// Copies the start into W and H.
    virtual void start() = 0;
    virtual void multiply(const NmfProduct& product) = 0;
    /// Applies nmfUpdated() to the factor's `count` elements. With a step, it also sums their nmfExplained()
    /// into that element of NmfProblem::explained.
    virtual void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) = 0;

    /// Calls afterStep(), with no argument, after each iteration.
    template <typename AfterStep>
    void iterate(const NmfProblem& problem, AfterStep&& afterStep) {
        using enum NmfArray;
        using enum NmfProduct::Transposed;
        const std::size_t m = problem.m;
        const std::size_t n = problem.n;
        const std::size_t rank = problem.rank;
        start();
        for (std::size_t step = 0; step < problem.iterations; ++step) {
            // W ← W ∘ (A Hᵀ) / (W (H Hᵀ))
            multiply({Numerator, A, H, Right, m, rank, n});
            multiply({Gram, H, H, Right, rank, rank, n});
            multiply({Denominator, W, Gram, Neither, m, rank, rank});
            update(W, m * rank, step);
            // H ← H ∘ (Wᵀ A) / ((Wᵀ W) H)
            multiply({Numerator, W, A, Left, rank, n, m});
            multiply({Gram, W, W, Left, rank, rank, m});
            multiply({Denominator, Gram, H, Neither, rank, n, rank});
            update(H, rank * n, std::nullopt);
            afterStep();
        }
    }
};

} // namespace speedlab
