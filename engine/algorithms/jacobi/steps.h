#pragma once

#include "algorithms/jacobi/problem.h"

namespace speedlab {

/// Jacobi's iteration with its vectors on the host: r = b − A x, then x ← x + r / diag(A).
/// multiply(x, y) sets y = A x, which is nearly all of the work, and reports progress.
template <typename T>
void solveOnHost(JacobiProblem& problem, const std::function<void(const T*, T*)>& multiply) {
    const std::span<T> b = problem.b.as<T>();
    const std::span<T> diagonal = problem.diagonal.as<T>();
    const std::span<T> x = problem.x.as<T>();
    std::ranges::copy(problem.start.as<T>(), x.begin());
    std::vector<T> product(problem.n);
    problem.convergence.squares.clear();
    while (true) {
        multiply(x.data(), product.data());
        double square = 0;
        for (std::size_t i = 0; i < problem.n; ++i) {
            const double residual = b[i] - product[i];
            square += residual * residual;
        }
        if (!problem.convergence.goesOnAfter(square)) {
            return;
        }
        for (std::size_t i = 0; i < problem.n; ++i) {
            x[i] += (b[i] - product[i]) / diagonal[i];
        }
    }
}

} // namespace speedlab
