#include "algorithms/common/factors/opencl/factor_run.h"
#include "found/opencl_variants.h"

namespace speedlab {

ClVariants bidiagOpenclVariants() {
    const auto create = witnessedRunOf<FactorRun>();
    return {{{.algorithm = "bidiag",
              .name = "naive",
              .summary = "one reflector at a time",
              .kernelFiles = {"bidiag/naive.cl"},
              .parameters = {groupParameter()}},
             create},
            {{.algorithm = "bidiag",
              .name = "tuned",
              .summary = "panels of reflectors, and one pass over the matrix for each column",
              .kernelFiles = {"bidiag/tuned.cl"},
              .parameters = tunedReductionParameters()},
             create}};
}

} // namespace speedlab
