#include "algorithms/common/iterations/host_cg.h"
#include "algorithms/common/sparse/host_csr.h"
#include "algorithms/nas_cg/problem.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants nasCgHostVariants() {
    return loopVariants("nas-cg", "a loop for each product, dot product and update",
                        runOf<HostCg<CsrLoops>, NasCgProblem>());
}

} // namespace speedlab
