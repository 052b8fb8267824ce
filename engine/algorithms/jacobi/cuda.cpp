#include "algorithms/jacobi/problem.h"

#include "algorithms/common/iterations/cuda_iteration.h"
#include "algorithms/common/iterations/cuda_kernels.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CublasJacobi : public CudaRun {
public:
    CublasJacobi(const CudaJob& context, JacobiProblem& problem)
        : CudaRun(context), n_(problem.n), convergence_(problem.convergence),
          a_(input(problem.a.values.memory())), b_(input(problem.b.memory())),
          diagonal_(input(problem.diagonal.memory())), start_(input(problem.start.memory())),
          x_(output(problem.x.memory())) {
        withReal(precision(), [this]<typename T>(T) {
            const std::array<T, 2> signs{-1, 1};
            copy(signs_.address, signs.data(), sizeof(signs));
            device.finish();
        });
    }

private:
    void enqueue(Progress& progress) override {
        copy(x_.address, start_.address, x_.bytes);
        withReal(precision(), [&]<typename T>(T) {
            iterateOn(device, convergence_, history_.as<T>(), progress,
                      [this](std::size_t step) { advance<T>(step); });
        });
    }

    /// cuBLAS is column-major, and a row-major matrix is its transpose there.
    template <typename T>
    void advance(std::size_t step) {
        const auto& gemv = SPEEDLAB_NVIDIA_REAL(T, cublasSgemv, cublasDgemv);
        const auto& dot = SPEEDLAB_NVIDIA_REAL(T, cublasSdot, cublasDdot);
        const auto n = static_cast<int>(n_);
        T* r = r_.as<T>();
        T* square = history_.as<T>() + step;
        copy(r, b_.address, r_.bytes);
        gemv(cublas_, CUBLAS_OP_T, n, n, signs_.as<T>(), a_.as<T>(), n, x_.as<T>(), 1, signs_.as<T>() + 1, r,
             1);
        dot(cublas_, n, r, 1, r, 1, square);
        if (step < convergence_.maxSteps) {
            SolverKernels<T>{stream(), n_}.correct(square, static_cast<T>(convergence_.target), r,
                                                   diagonal_.as<T>(), x_.as<T>());
        }
    }

    cublasHandle_t cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
    std::size_t n_;
    Convergence& convergence_;
    DeviceArray a_;
    DeviceArray b_;
    DeviceArray diagonal_;
    DeviceArray start_;
    DeviceArray x_;
    DeviceArray r_ = scratch(n_);
    DeviceArray history_ = scratch(convergence_.maxSteps + 1);
    DeviceArray signs_ = scratch(2);
};

} // namespace

CudaVariants jacobiCudaVariants() {
    return {cudaLibraryVariant("jacobi", "cuBLAS's gemv and dot, with steps queued ahead", cublasLibrary(),
                               runOf<CublasJacobi, JacobiProblem>())};
}

} // namespace speedlab
