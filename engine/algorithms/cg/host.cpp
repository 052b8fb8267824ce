#include "algorithms/cg/problem.h"
#include "algorithms/common/iterations/host_cg.h"
#include "algorithms/common/sparse/host_csr.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants cgHostVariants() {
    return loopVariants("cg", "a loop for each product, dot product and update",
                        runOf<HostCg<CsrLoops>, CgProblem>());
}

} // namespace speedlab
