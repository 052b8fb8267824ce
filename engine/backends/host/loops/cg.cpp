#include "backends/host/sparse_runs.h"
#include "backends/host/variants.h"

namespace speedlab {

HostVariants cgLoops() {
    const std::string idea = "a loop for each product, dot product and update";
    HostVariants variants = loopVariants("cg", idea, runOf<HostCg<CsrLoops>, CgProblem>());
    std::ranges::copy(loopVariants("nas-cg", idea, runOf<HostCg<CsrLoops>, NasCgProblem>()),
                      std::back_inserter(variants));
    return variants;
}

} // namespace speedlab
