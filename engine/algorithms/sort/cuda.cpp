#include "algorithms/common/cub/cuda_cub_run.h"
#include "algorithms/sort/cuda_kernels.h"
#include "algorithms/sort/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CubSort final : public CubRun {
public:
    CubSort(const CudaJob& context, SortProblem& problem)
        : CubRun(context), count_(problem.keys.size()), keys_(input(problem.keys.memory())),
          sorted_(output(problem.sorted.memory())) {
        prepareCub();
    }

private:
    cudaError_t callCub(void* workspace, std::size_t& bytes) const override {
        return withKeyType(precision(), [&]<typename T>(T) {
            return cubSort(workspace, bytes, keys_.as<const T>(), sorted_.as<T>(), count_, stream());
        });
    }

    std::size_t count_;
    DeviceArray keys_;
    DeviceArray sorted_;
};

} // namespace

CudaVariants sortCudaVariants() {
    return {{{.algorithm = "sort", .name = "library", .summary = "CUB's DeviceRadixSort"},
             runOf<CubSort, SortProblem>()}};
}

} // namespace speedlab
