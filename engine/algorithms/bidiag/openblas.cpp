#include "algorithms/common/factors/openblas_factors.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants bidiagOpenblasVariants() {
    return {openBlasVariant("bidiag", "LAPACK's gebrd, from OpenBLAS", witnessedRunOf<LapackFactors>())};
}

} // namespace speedlab
