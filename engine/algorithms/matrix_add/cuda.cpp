#include "algorithms/common/addition/cuda_add.h"
#include "found/cuda_variants.h"

namespace speedlab {

CudaVariants matrixAddCudaVariants() {
    return {
        cudaLibraryVariant("matrix-add", "cuBLAS's geam", cublasLibrary(), runOf<CublasAdd, AddProblem>())};
}

} // namespace speedlab
