#pragma once

#include "algorithms/reduce/problem.h"
#include "backends/host/runtime/host_run.h"

#include <atomic>

namespace speedlab {

/// Each thread sums ranges of the vector with Adder::sum(x, first, last).
template <typename Adder>
class HostReduce : public HostRun {
public:
    HostReduce(const Job& job, ReduceProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withType(problem_.sum.precision(), [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const std::span<T> x = problem_.x().template as<T>();
        std::atomic<RunningSum<T>> sum = 0;
        parallelFor(x.size(), 1, progress,
                    [&](std::size_t first, std::size_t last) { sum += Adder::sum(x.data(), first, last); });
        problem_.sum.template as<T>()[0] = static_cast<T>(sum);
    }

    ReduceProblem& problem_;
};

} // namespace speedlab
