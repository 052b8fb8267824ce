#include "algorithms/gemm.h"

#include "backends/openacc/variants.h"

namespace speedlab {
namespace {

template <typename T>
void multiply(const T* a, const T* b, T* c, std::size_t m, std::size_t n, std::size_t k) {
#pragma acc parallel loop gang worker vector collapse(2) present(a[0:m * k], b[0:k * n], c[0:m * n])
    for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            T sum = 0;
#pragma acc loop seq
            for (std::size_t p = 0; p < k; ++p) {
                sum += a[i * k + p] * b[p * n + j];
            }
            c[i * n + j] = sum;
        }
    }
}

class AccGemm : public AccRun {
public:
    AccGemm(const AccDevice& device, GemmProblem& problem) : AccRun(device), problem_(problem) {
        input(problem.a.values.memory());
        input(problem.b.values.memory());
        output(problem.c.values.memory());
    }

    void execute(Progress& progress) override {
        const std::size_t n = problem_.n;
        const std::size_t k = problem_.k;
        withType(problem_.precision, [&]<typename T>(T) {
            inBands(problem_.m, n * k, progress, [&](std::size_t first, std::size_t last) {
                multiply(&problem_.a.values.as<T>()[first * k], problem_.b.values.as<T>().data(),
                         &problem_.c.values.as<T>()[first * n], last - first, n, k);
            });
        });
    }

private:
    GemmProblem& problem_;
};

} // namespace

AccVariants gemmDirectives() {
    return {{{"", "gemm", "directives", "three nested loops, of which the outer two run in parallel"},
             runOf<AccGemm, GemmProblem>()}};
}

} // namespace speedlab
