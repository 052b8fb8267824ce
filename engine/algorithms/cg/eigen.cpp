#include "algorithms/cg/problem.h"
#include "algorithms/common/iterations/host_cg.h"
#include "algorithms/common/sparse/eigen_product.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants cgEigenVariants() {
    return {eigenProductVariant("cg", runOf<HostCg<EigenProduct>, CgProblem>())};
}

} // namespace speedlab
