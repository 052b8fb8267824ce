#include "algorithms/common/iterations/host_cg.h"
#include "algorithms/common/sparse/eigen_product.h"
#include "algorithms/nas_cg/problem.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants nasCgEigenVariants() {
    return {eigenProductVariant("nas-cg", runOf<HostCg<EigenProduct>, NasCgProblem>())};
}

} // namespace speedlab
