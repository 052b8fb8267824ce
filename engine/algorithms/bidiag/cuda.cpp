#include "algorithms/common/factors/cuda_factors.h"
#include "found/cuda_variants.h"

namespace speedlab {

CudaVariants bidiagCudaVariants() {
    return {cudaLibraryVariant("bidiag", "cuSOLVER's gebrd", cusolverLibrary(),
                               witnessedRunOf<CusolverFactors>())};
}

} // namespace speedlab
