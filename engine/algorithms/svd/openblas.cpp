#include "algorithms/common/factors/openblas_factors.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants svdOpenblasVariants() {
    return {openBlasVariant("svd", "LAPACK's gesdd, from OpenBLAS", witnessedRunOf<LapackFactors>())};
}

} // namespace speedlab
