#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "algorithms/common/dense/openblas_blocks.h"

namespace speedlab {

/// BLAS adds only in place, so b is copied first.
class BlasAdd : public BlockedBlasRun {
public:
    BlasAdd(const Job& job, AddProblem& problem) : BlockedBlasRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const auto copy = SPEEDLAB_BLAS(T, cblas_scopy, cblas_dcopy);
        const auto axpy = SPEEDLAB_BLAS(T, cblas_saxpy, cblas_daxpy);
        const T* a = problem_.a.values.as<T>().data();
        const T* b = problem_.b.values.as<T>().data();
        T* sum = problem_.sum.values.as<T>().data();
        parallelFor(problem_.count, 1, progress, [&](std::size_t first, std::size_t last) {
            forBlocks(first, last, [&](std::size_t at, int length) {
                copy(length, b + at, 1, sum + at, 1);
                axpy(length, 1, a + at, 1, sum + at, 1);
            });
        });
    }

    AddProblem& problem_;
};

} // namespace speedlab
