#include "algorithms/dot/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CublasDot : public CudaRun {
public:
    CublasDot(const CudaJob& context, DotProblem& problem)
        : CudaRun(context), count_(static_cast<int>(problem.count)), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), dot_(output(problem.dot.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            SPEEDLAB_NVIDIA_REAL(T, cublasSdot, cublasDdot)
            (cublas_, count_, a_.as<T>(), 1, b_.as<T>(), 1, dot_.as<T>());
        });
    }

    int count_;
    DeviceArray a_;
    DeviceArray b_;
    DeviceArray dot_;
    cublasHandle_t cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
};

} // namespace

CudaVariants dotCudaVariants() {
    return {cudaLibraryVariant("dot", "cuBLAS's dot, with its result on the device", cublasLibrary(),
                               runOf<CublasDot, DotProblem>())};
}

} // namespace speedlab
