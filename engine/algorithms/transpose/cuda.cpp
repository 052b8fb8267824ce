#include "algorithms/transpose/problem.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CublasTranspose : public CudaRun {
public:
    CublasTranspose(const CudaJob& context, TransposeProblem& problem)
        : CudaRun(context), rows_(static_cast<int>(problem.a.rows)),
          columns_(static_cast<int>(problem.a.columns)), a_(input(problem.a.values.memory())),
          transposed_(output(problem.transposed.values.memory())) {}

private:
    /// With beta = 0, geam does not read its second operand.
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T zero) {
            const T one = 1;
            SPEEDLAB_NVIDIA_REAL(T, cublasSgeam, cublasDgeam)
            (cublas_, CUBLAS_OP_T, CUBLAS_OP_N, rows_, columns_, &one, a_.as<T>(), columns_, &zero,
             transposed_.as<T>(), rows_, transposed_.as<T>(), rows_);
        });
    }

    int rows_;
    int columns_;
    DeviceArray a_;
    DeviceArray transposed_;
    cublasHandle_t cublas_ = useCublas();
};

} // namespace

CudaVariants transposeCudaVariants() {
    return {cudaLibraryVariant("transpose", "cuBLAS's geam", cublasLibrary(),
                               runOf<CublasTranspose, TransposeProblem>())};
}

} // namespace speedlab
