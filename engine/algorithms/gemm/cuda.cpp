#include "algorithms/gemm/problem.h"

#include "algorithms/gemm/cuda_kernels.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class CudaGemm : public CudaRun {
public:
    CudaGemm(const CudaJob& context, GemmProblem& problem)
        : CudaRun(context), problem(problem), a(input(problem.a.values.memory())),
          b(input(problem.b.values.memory())), c(output(problem.c.values.memory())) {}

protected:
    GemmProblem& problem;
    DeviceArray a;
    DeviceArray b;
    DeviceArray c;
};

class NaiveGemm : public CudaGemm {
public:
    using CudaGemm::CudaGemm;

private:
    void enqueue(Progress& /*progress*/) override {
        withType(precision(), [&]<typename T>(T) {
            launchNaiveGemm(stream(), a.as<T>(), b.as<T>(), c.as<T>(), problem.m, problem.n, problem.k);
        });
    }
};

class CublasGemm : public CudaGemm {
public:
    CublasGemm(const CudaJob& context, GemmProblem& problem) : CudaGemm(context, problem) {
        if (precision() == Precision::U32) {
            throw Unsupported("cuBLAS has no u32 product");
        }
    }

private:
    /// cuBLAS is column-major, and a row-major matrix is its transpose there: Cᵀ = Bᵀ Aᵀ.
    void enqueue(Progress& /*progress*/) override {
        const auto m = static_cast<int>(problem.m);
        const auto n = static_cast<int>(problem.n);
        const auto k = static_cast<int>(problem.k);
        withReal(precision(), [&]<typename T>(T zero) {
            const T one = 1;
            const auto& gemm = SPEEDLAB_NVIDIA_REAL(T, cublasSgemm, cublasDgemm);
            gemm(cublas_, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b.as<T>(), n, a.as<T>(), k, &zero,
                 c.as<T>(), n);
        });
    }

    cublasHandle_t cublas_ = useCublas();
};

} // namespace

CudaVariants gemmCudaVariants() {
    return {{{.algorithm = "gemm", .name = "naive", .summary = "a thread for each element of the product"},
             runOf<NaiveGemm, GemmProblem>()},
            cudaLibraryVariant("gemm", "cuBLAS's gemm, with TF32 off", cublasLibrary(),
                               runOf<CublasGemm, GemmProblem>())};
}

} // namespace speedlab
