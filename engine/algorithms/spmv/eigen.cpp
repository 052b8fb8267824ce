#include "algorithms/common/sparse/eigen_product.h"
#include "algorithms/spmv/host_run.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants spmvEigenVariants() {
    return {eigenProductVariant("spmv", runOf<HostSpmv<EigenProduct>, SpmvProblem>())};
}

} // namespace speedlab
