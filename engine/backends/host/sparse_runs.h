#pragma once

#include "algorithms/iterations/cg_on_host.h"
#include "algorithms/spmv.h"
#include "backends/host/host_run.h"

/// spmv, cg and nas-cg on the host, around a `Product`: our loops or a library's. It is made from the run and
/// the matrix, and product(x, y) sets y = A x.
namespace speedlab {

/// The textbook loop, with each thread's share cut by entries.
class CsrLoops {
public:
    CsrLoops(const HostRun& run, SparseMatrix a) : threads_(run.threads()), a_(std::move(a)) {}

    template <typename T>
    void operator()(const T* x, T* y) const;

private:
    int threads_;
    SparseMatrix a_;
};

template <typename Product>
class HostSpmv : public HostRun {
public:
    HostSpmv(const Job& job, SpmvProblem& problem)
        : HostRun(job), problem_(problem), product_(*this, problem.a) {}

    void execute(Progress& /*progress*/) override {
        withReal(problem_.precision,
                 [&]<typename T>(T) { product_(problem_.x.as<T>().data(), problem_.y.as<T>().data()); });
    }

private:
    SpmvProblem& problem_;
    Product product_;
};

template <typename Body>
SPEEDLAB_VECTORISED double sumOfRange(const Body& body, std::size_t first, std::size_t last) {
    return body(first, last);
}

template <typename Product>
class HostCg : public HostRun {
public:
    template <typename ProblemType>
    HostCg(const Job& job, ProblemType& problem)
        : HostRun(job), product_(*this, problem.a), solve_(solverOnHost(problem, *this)) {}

    void execute(Progress& progress) override {
        progress_ = &progress;
        solve_();
    }

    template <typename T>
    void multiply(const T* x, T* y) {
        product_(x, y);
        (*progress_)();
    }

    /// A thread always gets the same range, which keeps it in its cache and the total the same in every run.
    template <typename Body>
    double sum(std::size_t count, const Body& body) {
        constexpr std::size_t worthAThread = 4096;
        if (threads() == 1 || count < 2 * worthAThread) {
            return vectorised<sumOfRange<Body>>(body, std::size_t{0}, count);
        }
        const std::size_t parts = sums_.size();
#pragma omp parallel for schedule(static) num_threads(threads())
        for (std::size_t part = 0; part < parts; ++part) {
            sums_[part] =
                vectorised<sumOfRange<Body>>(body, count * part / parts, count * (part + 1) / parts);
        }
        return std::accumulate(sums_.begin(), sums_.end(), 0.0);
    }

private:
    Product product_;
    std::function<void()> solve_;
    std::vector<double> sums_ = std::vector<double>(threads());
    Progress* progress_ = nullptr;
};

} // namespace speedlab
