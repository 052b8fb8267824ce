#pragma once

#include "algorithms/spmv/problem.h"
#include "backends/host/runtime/host_run.h"

namespace speedlab {

/// `Product` is our loops or a library's; see CsrLoops.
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

} // namespace speedlab
