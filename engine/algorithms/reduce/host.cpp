#include "algorithms/common/vectors/host_sum.h"
#include "algorithms/reduce/host_run.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

struct LoopAdder {
    template <typename T>
    static RunningSum<T> sum(const T* x, std::size_t first, std::size_t last) {
        return vectorised<sumOfElements<T>>(x, first, last);
    }
};

} // namespace

HostVariants reduceHostVariants() {
    return loopVariants("reduce", "a loop that sums reals in double",
                        runOf<HostReduce<LoopAdder>, ReduceProblem>());
}

} // namespace speedlab
