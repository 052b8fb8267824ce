#include "algorithms/common/factors/opencl/factor_run.h"
#include "found/opencl_variants.h"

namespace speedlab {

ClVariants svdOpenclVariants() {
    const auto create = witnessedRunOf<FactorRun>();
    return {{{.algorithm = "svd",
              .name = "naive",
              .summary = "one reflector at a time, then a work-item bisects for each value",
              .kernelFiles = {"svd/naive.cl", "bidiag/naive.cl", "svd/rotations.cl"},
              .parameters = {groupParameter()}},
             create},
            {{.algorithm = "svd",
              .name = "tuned",
              .summary = "the tuned bidiagonalisation, then many bisections side by side",
              .kernelFiles = {"svd/tuned.cl", "bidiag/tuned.cl", "svd/rotations.cl"},
              .parameters = tunedReductionParameters()},
             create}};
}

} // namespace speedlab
