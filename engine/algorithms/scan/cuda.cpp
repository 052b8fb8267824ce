#include "algorithms/common/cub/cuda_cub_run.h"
#include "algorithms/scan/cuda_kernels.h"
#include "algorithms/scan/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CubScan final : public CubRun {
public:
    CubScan(const CudaJob& context, ScanProblem& problem)
        : CubRun(context), count_(static_cast<int>(problem.sums.size())), isExclusive_(problem.isExclusive),
          x_(input(problem.x().memory())), sums_(output(problem.sums.memory())) {
        prepareCub();
    }

private:
    cudaError_t callCub(void* workspace, std::size_t& bytes) const override {
        return withType(precision(), [&]<typename T>(T) {
            return cubScan(workspace, bytes, x_.as<const T>(), sums_.as<T>(), count_, isExclusive_, stream());
        });
    }

    int count_;
    bool isExclusive_;
    DeviceArray x_;
    DeviceArray sums_;
};

} // namespace

CudaVariants scanCudaVariants() {
    return {{{.algorithm = "scan", .name = "library", .summary = "CUB's DeviceScan"},
             runOf<CubScan, ScanProblem>()}};
}

} // namespace speedlab
