#include "algorithms/common/cub/cuda_cub_version.h"
#include "algorithms/norm/cuda_kernels.h"
#include "algorithms/norm/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

/// cuBLAS has no norm of a matrix. CUB gives each row one block of threads, so very long rows go to asum.
class CubNorm : public CudaRun {
public:
    CubNorm(const CudaJob& context, NormProblem& problem)
        : CudaRun(context), rows_(static_cast<int>(problem.a.rows)),
          columns_(static_cast<int>(problem.a.columns)), a_(input(problem.a.values.memory())),
          norm_(output(problem.norm.memory())), sums_(scratch(problem.a.rows)) {
        noteLibrary(cubVersion());
        if (columns_ > 1 << 20) {
            cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
        }
        std::size_t forSums = 0;
        std::size_t forLargest = 0;
        withReal(precision(), [&]<typename T>(T) {
            sumRows<T>(nullptr, forSums);
            findLargest<T>(nullptr, forLargest);
        });
        workspace_ = allocate(std::max(forSums, forLargest));
    }

private:
    template <typename T>
    void sumRows(void* workspace, std::size_t& bytes) const {
        require(cubRowSums(workspace, bytes, a_.as<T>(), sums_.as<T>(), rows_, columns_, stream()),
                "CUB's segmented reduction");
    }

    template <typename T>
    void findLargest(void* workspace, std::size_t& bytes) const {
        require(cubLargest(workspace, bytes, sums_.as<T>(), norm_.as<T>(), rows_, stream()), "CUB's maximum");
    }

    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            if (cublas_ == nullptr) {
                sumRows<T>(workspace_.address, workspace_.bytes);
            }
            for (std::ptrdiff_t row = 0; cublas_ != nullptr && row < rows_; ++row) {
                SPEEDLAB_NVIDIA_REAL(T, cublasSasum, cublasDasum)
                (cublas_, columns_, a_.as<T>() + row * columns_, 1, sums_.as<T>() + row);
            }
            findLargest<T>(workspace_.address, workspace_.bytes);
        });
    }

    int rows_;
    int columns_;
    DeviceArray a_;
    DeviceArray norm_;
    DeviceArray sums_;
    DeviceArray workspace_;
    cublasHandle_t cublas_ = nullptr;
};

} // namespace

CudaVariants normCudaVariants() {
    return {cudaLibraryVariant("norm", "CUB's segmented reduction, then its maximum", cublasLibrary(),
                               runOf<CubNorm, NormProblem>())};
}

} // namespace speedlab
