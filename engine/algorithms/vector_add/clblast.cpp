#include "algorithms/common/addition/clblast_add.h"
#include "found/opencl_variants.h"

namespace speedlab {

ClVariants vectorAddClblastVariants() {
    return {clBlastVariant("vector-add", "a copy, then CLBlast's axpy", runOf<ClBlastAdd, AddProblem>())};
}

} // namespace speedlab
