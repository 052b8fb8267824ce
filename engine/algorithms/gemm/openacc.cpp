#include "algorithms/gemm/problem.h"

#include "algorithms/common/dense/openacc_operations.h"
#include "found/openacc_variants.h"

namespace speedlab {
namespace {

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
                multiplyOnDevice({&problem_.a.values.as<T>()[first * k], k, 1},
                                 problem_.b.values.as<T>().data(), &problem_.c.values.as<T>()[first * n],
                                 last - first, n, k);
            });
        });
    }

private:
    GemmProblem& problem_;
};

} // namespace

AccVariants gemmOpenaccVariants() {
    return {{{.algorithm = "gemm",
              .name = "directives",
              .summary = "three nested loops, of which the outer two run in parallel"},
             runOf<AccGemm, GemmProblem>()}};
}

} // namespace speedlab
