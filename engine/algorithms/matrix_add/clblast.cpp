#include "algorithms/common/addition/clblast_add.h"
#include "found/opencl_variants.h"

namespace speedlab {

ClVariants matrixAddClblastVariants() {
    return {clBlastVariant("matrix-add", "a copy, then CLBlast's axpy", runOf<ClBlastAdd, AddProblem>())};
}

} // namespace speedlab
