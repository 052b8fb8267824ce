#include "algorithms/common/sparse/host_csr.h"
#include "algorithms/spmv/host_run.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants spmvHostVariants() {
    return loopVariants("spmv", "a loop over each row's entries", runOf<HostSpmv<CsrLoops>, SpmvProblem>());
}

} // namespace speedlab
