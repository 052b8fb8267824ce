#include "algorithms/common/factors/cuda_factors.h"
#include "found/cuda_variants.h"

namespace speedlab {

CudaVariants svdCudaVariants() {
    CudaVariant svd = cudaLibraryVariant("svd", "cuSOLVER's gesvd or gesvdp", cusolverLibrary(),
                                         witnessedRunOf<CusolverFactors>());
    svd.info.parameters = {Parameter::choice("routine", "by QR iteration, or by polar decomposition",
                                             {"auto", "gesvd", "gesvdp"})};
    return {svd};
}

} // namespace speedlab
