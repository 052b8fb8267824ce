#include "algorithms/norm/problem.h"
#include "found/host_variants.h"

#include <mutex>

namespace speedlab {
namespace {

template <typename T>
SPEEDLAB_VECTORISED double largestRowSum(const T* a, std::size_t columns, std::size_t first,
                                         std::size_t last) {
    double largest = 0;
    for (std::size_t i = first; i < last; ++i) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t j = 0; j < columns; ++j) {
            sum += std::abs(a[i * columns + j]);
        }
        largest = std::max(largest, sum);
    }
    return largest;
}

class NormLoops : public HostRun {
public:
    NormLoops(const Job& job, NormProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const Matrix& a = problem_.a;
        double norm = 0;
        std::mutex guard;
        parallelFor(a.rows, a.columns, progress, [&](std::size_t first, std::size_t last) {
            const double part = vectorised<largestRowSum<T>>(a.values.as<T>().data(), a.columns, first, last);
            const std::scoped_lock lock(guard);
            norm = std::max(norm, part);
        });
        problem_.norm.as<T>()[0] = static_cast<T>(norm);
    }

    NormProblem& problem_;
};

} // namespace

HostVariants normHostVariants() {
    return loopVariants("norm", "a loop for each row that sums in double", runOf<NormLoops, NormProblem>());
}

} // namespace speedlab
