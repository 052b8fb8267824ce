#include "algorithms/transpose/problem.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

/// A's columns [first, last) become rows.
template <typename T>
SPEEDLAB_VECTORISED void transpose(const T* a, T* __restrict transposed, Shape shape, std::size_t first,
                                   std::size_t last) {
    for (std::size_t j = first; j < last; ++j) {
        for (std::size_t i = 0; i < shape.rows; ++i) {
            transposed[j * shape.rows + i] = a[i * shape.columns + j];
        }
    }
}

class TransposeLoops : public HostRun {
public:
    TransposeLoops(const Job& job, TransposeProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const Matrix& a = problem_.a;
        parallelFor(a.columns, 8 * a.rows, progress, [&](std::size_t first, std::size_t last) {
            vectorised<transpose<T>>(a.values.as<T>().data(), problem_.transposed.values.as<T>().data(),
                                     Shape{a.rows, a.columns}, first, last);
        });
    }

    TransposeProblem& problem_;
};

} // namespace

HostVariants transposeHostVariants() {
    return loopVariants("transpose", "two nested loops that write along rows",
                        runOf<TransposeLoops, TransposeProblem>());
}

} // namespace speedlab
