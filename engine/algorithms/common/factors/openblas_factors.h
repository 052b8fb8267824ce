#pragma once

#include "algorithms/common/factors/witnessed.h"
#include "backends/host/runtime/openblas.h"

#include <lapack.h>

#include <limits>

namespace speedlab {

/// LAPACK's own routines, not LAPACKE's wrappers, which would transpose and allocate within the timed work.
/// It gets the tall form in column-major order, on which it is fastest.
class LapackFactors : public OpenBlasRun {
public:
    LapackFactors(const Job& job, FactorProblem& problem)
        : OpenBlasRun(job), problem_(problem), m_(static_cast<int>(problem.m)),
          n_(static_cast<int>(problem.n)), columns_(problem.precision, problem.m * problem.n),
          left_(problem.precision, problem.isSvd() ? problem.left.values.size() : 0),
          taus_(problem.precision, 2 * problem.n), work_(problem.precision, 1), integers_(8 * problem.n) {
        // gesdd counts its workspace, of up to 4 n² + 7 n + m n, in 32 bits.
        if (problem.isSvd() && problem.wantsVectors &&
            (4 * problem.n + 7 + problem.m) * problem.n > std::numeric_limits<int>::max()) {
            throw Unsupported("too large for LAPACK's 32-bit workspace");
        }
        factor(-1);
        // A float may have rounded the size down.
        work_ = Numbers(problem.precision, static_cast<std::size_t>(work_.at(0) * (1 + 1e-6)) + 1);
        parameters["routine"] =
            std::string(problem.isSvd() ? "gesdd" : (problem.wantsVectors ? "gebrd, orgbr" : "gebrd"));
    }

    bool overwritesInput() const override { return true; }
    void restore() override { exponent_ = problem_.copyScaledColumns(columns_); }
    void execute(Progress& /*progress*/) override { factor(static_cast<int>(work_.size())); }

    void deliver() override {
        problem_.unscale(exponent_);
        if (problem_.wantsVectors) {
            copyFromColumns(problem_.isSvd() ? left_ : columns_, problem_.left);
        }
    }

private:
    /// With an `lwork` of −1, it only leaves the best size of the workspace in its first element.
    void factor(int lwork) {
        const int status = withReal(problem_.precision, [&]<typename T>(T) {
            return problem_.isSvd() ? decompose<T>(lwork) : bidiagonalise<T>(lwork);
        });
        if (status != 0) {
            throw Error("LAPACK failed with the code {}", status);
        }
    }

    /// Vᵀ in column-major order is V in row-major order, so it goes straight into the answer.
    template <typename T>
    T* right() const {
        return problem_.wantsVectors ? problem_.right.values.as<T>().data() : nullptr;
    }

    template <typename T>
    int decompose(int lwork) {
        int status = 0;
        SPEEDLAB_BLAS(T, sgesdd_, dgesdd_)
        (problem_.wantsVectors ? "S" : "N", &m_, &n_, columns_.as<T>().data(), &m_,
         problem_.diagonal.as<T>().data(), left_.as<T>().data(), &m_, right<T>(), &n_, work_.as<T>().data(),
         &lwork, integers_.data(), &status, 1);
        return status;
    }

    template <typename T>
    int bidiagonalise(int lwork) {
        T* a = columns_.as<T>().data();
        T* leftTaus = taus_.as<T>().data();
        T* rightTaus = leftTaus + n_;
        T* work = work_.as<T>().data();
        int status = 0;
        SPEEDLAB_BLAS(T, sgebrd_, dgebrd_)
        (&m_, &n_, a, &m_, problem_.diagonal.as<T>().data(), problem_.offDiagonal.as<T>().data(), leftTaus,
         rightTaus, work, &lwork, &status);
        // gebrd's workspace is the largest of the three.
        if (status != 0 || lwork < 0 || !problem_.wantsVectors) {
            return status;
        }
        for (std::size_t column = 0; column < problem_.n; ++column) {
            std::copy_n(a + column * problem_.m, problem_.n, right<T>() + column * problem_.n);
        }
        const auto orgbr = SPEEDLAB_BLAS(T, sorgbr_, dorgbr_);
        orgbr("P", &n_, &n_, &m_, right<T>(), &n_, rightTaus, work, &lwork, &status, 1);
        if (status == 0) {
            orgbr("Q", &m_, &n_, &n_, a, &m_, leftTaus, work, &lwork, &status, 1);
        }
        return status;
    }

    FactorProblem& problem_;
    int m_;
    int n_;
    Numbers columns_;
    Numbers left_;
    Numbers taus_;
    Numbers work_;
    std::vector<int> integers_;
    int exponent_ = 0;
};

} // namespace speedlab
