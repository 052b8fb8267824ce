#include "algorithms/common/cub/cuda_cub_run.h"
#include "algorithms/reduce/cuda_kernels.h"
#include "algorithms/reduce/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CubReduce final : public CubRun {
public:
    CubReduce(const CudaJob& context, ReduceProblem& problem)
        : CubRun(context), count_(static_cast<int>(problem.x().size())), x_(input(problem.x().memory())),
          sum_(output(problem.sum.memory())) {
        prepareCub();
    }

private:
    cudaError_t callCub(void* workspace, std::size_t& bytes) const override {
        return withType(precision(), [&]<typename T>(T) {
            return cubSum(workspace, bytes, x_.as<const T>(), sum_.as<T>(), count_, stream());
        });
    }

    int count_;
    DeviceArray x_;
    DeviceArray sum_;
};

} // namespace

CudaVariants reduceCudaVariants() {
    return {{{.algorithm = "reduce", .name = "library", .summary = "CUB's DeviceReduce"},
             runOf<CubReduce, ReduceProblem>()}};
}

} // namespace speedlab
