#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "backends/host/runtime/host_run.h"

namespace speedlab {

template <typename T>
SPEEDLAB_VECTORISED void addRange(const T* a, const T* b, T* __restrict sum, std::size_t first,
                                  std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
        sum[i] = a[i] + b[i];
    }
}

class AddLoops : public HostRun {
public:
    AddLoops(const Job& job, AddProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        parallelFor(problem_.count, 1, progress, [&](std::size_t first, std::size_t last) {
            vectorised<addRange<T>>(problem_.a.values.as<T>().data(), problem_.b.values.as<T>().data(),
                                    problem_.sum.values.as<T>().data(), first, last);
        });
    }

    AddProblem& problem_;
};

} // namespace speedlab
