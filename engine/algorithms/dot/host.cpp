#include "algorithms/dot/problem.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

/// Sums are kept in double: in f32, adding 1 to 2²⁴ changes nothing.
template <typename T>
SPEEDLAB_VECTORISED double dotRange(const T* a, const T* b, std::size_t first, std::size_t last) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = first; i < last; ++i) {
        sum += double{a[i]} * b[i];
    }
    return sum;
}

class DotLoops : public HostRun {
public:
    DotLoops(const Job& job, DotProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        std::atomic<double> sum = 0;
        parallelFor(problem_.count, 2, progress, [&](std::size_t first, std::size_t last) {
            sum += vectorised<dotRange<T>>(problem_.a.values.as<T>().data(), problem_.b.values.as<T>().data(),
                                           first, last);
        });
        problem_.dot.as<T>()[0] = static_cast<T>(sum);
    }

    DotProblem& problem_;
};

} // namespace

HostVariants dotHostVariants() {
    return loopVariants("dot", "a loop that sums in double", runOf<DotLoops, DotProblem>());
}

} // namespace speedlab
