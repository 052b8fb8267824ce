#include "algorithms/jacobi/problem.h"

#include "algorithms/common/dense/openacc_operations.h"
#include "found/openacc_variants.h"

namespace speedlab {
namespace {

/// Turns r = A x into r = b − A x, and returns ‖r‖².
template <typename T>
double subtractFrom(const T* b, T* r, std::size_t n) {
    double square = 0;
    // Gangs add their partial sums one at a time, and a single gang is enough for a vector.
#pragma acc parallel loop gang worker vector num_gangs(1) reduction(+ : square) present(b[0 : n], r[0 : n])
    for (std::size_t i = 0; i < n; ++i) {
        r[i] = b[i] - r[i];
        square += static_cast<double>(r[i]) * r[i];
    }
    return square;
}

/// x ← x + r / diag(A)
template <typename T>
void advance(T* x, const T* r, const T* diagonal, std::size_t n) {
#pragma acc parallel loop gang worker vector present(x[0 : n], r[0 : n], diagonal[0 : n])
    for (std::size_t i = 0; i < n; ++i) {
        x[i] += r[i] / diagonal[i];
    }
}

class AccJacobi : public AccRun {
public:
    AccJacobi(const AccDevice& device, JacobiProblem& problem)
        : AccRun(device), problem_(problem), residual_(problem.precision, problem.n) {
        for (const Numbers& numbers : {problem.a.values, problem.b, problem.diagonal, problem.start}) {
            input(numbers.memory());
        }
        output(problem.x.memory());
        scratch(residual_.memory());
    }

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) {
            const std::size_t n = problem_.n;
            T* x = problem_.x.as<T>().data();
            T* r = residual_.as<T>().data();
            copyOnDevice(problem_.start.as<T>().data(), x, n);
            problem_.convergence.squares.clear();
            while (true) {
                multiplyRowsOnDevice(problem_.a.values.as<T>().data(), x, r, n, 1, n);
                if (!problem_.convergence.goesOnAfter(subtractFrom(problem_.b.as<T>().data(), r, n))) {
                    return;
                }
                advance(x, r, problem_.diagonal.as<T>().data(), n);
                progress();
            }
        });
    }

private:
    JacobiProblem& problem_;
    Numbers residual_;
};

} // namespace

AccVariants jacobiOpenaccVariants() {
    return {{{.algorithm = "jacobi",
              .name = "directives",
              .summary = "three parallel loops a step; only the residual's norm comes back"},
             runOf<AccJacobi, JacobiProblem>()}};
}

} // namespace speedlab
