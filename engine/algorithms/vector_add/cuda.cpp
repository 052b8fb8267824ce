#include "algorithms/common/addition/cuda_add.h"
#include "algorithms/vector_add/cuda_kernels.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

class NaiveAdd : public CudaAdd {
public:
    using CudaAdd::CudaAdd;

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            launchNaiveAdd(stream(), a.as<T>(), b.as<T>(), sum.as<T>(), count);
        });
    }
};

} // namespace

CudaVariants vectorAddCudaVariants() {
    return {
        {{.algorithm = "vector-add", .name = "naive", .summary = "a thread for each element"},
         runOf<NaiveAdd, AddProblem>()},
        cudaLibraryVariant("vector-add", "cuBLAS's geam", cublasLibrary(), runOf<CublasAdd, AddProblem>())};
}

} // namespace speedlab
