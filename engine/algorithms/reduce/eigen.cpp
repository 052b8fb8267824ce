#include "algorithms/common/dense/eigen_version.h"
#include "algorithms/reduce/host_run.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

/// Eigen sums in the elements' own type, so it gets blocks that are short enough for f32.
template <typename T>
SPEEDLAB_VECTORISED RunningSum<T> sumByEigen(const T* x, std::size_t first, std::size_t last) {
    constexpr std::size_t block = 8192;
    RunningSum<T> sum = 0;
    for (; first < last; first += block) {
        const auto length = static_cast<Eigen::Index>(std::min(block, last - first));
        sum += Eigen::Map<const Eigen::Matrix<T, Eigen::Dynamic, 1>>(x + first, length).sum();
    }
    return sum;
}

struct EigenAdder {
    template <typename T>
    static RunningSum<T> sum(const T* x, std::size_t first, std::size_t last) {
        return vectorised<sumByEigen<T>>(x, first, last);
    }
};

class EigenReduce : public HostReduce<EigenAdder> {
public:
    EigenReduce(const Job& job, ReduceProblem& problem) : HostReduce(job, problem) {
        parameters["library"] = eigenVersion();
    }
};

} // namespace

HostVariants reduceEigenVariants() {
    return {{{.algorithm = "reduce",
              .name = "library",
              .summary = "Eigen's sum, on blocks for each thread",
              .parameters = {threadsParameter()}},
             runOf<EigenReduce, ReduceProblem>()}};
}

} // namespace speedlab
