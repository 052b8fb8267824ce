#pragma once

#include "algorithms/common/iterations/cg_on_host.h"
#include "backends/host/runtime/host_run.h"

namespace speedlab {

template <typename Body>
SPEEDLAB_VECTORISED double sumOfRange(const Body& body, std::size_t first, std::size_t last) {
    return body(first, last);
}

/// cg and nas-cg around a `Product`, which is our loops or a library's; see CsrLoops.
template <typename Product>
class HostCg : public HostRun {
public:
    template <typename ProblemType>
    HostCg(const Job& job, ProblemType& problem)
        : HostRun(job), product_(*this, problem.a), solve_(solverOnHost(problem.operands(), *this)) {}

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
