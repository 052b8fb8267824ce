#include "algorithms/common/addition/openblas_add.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants matrixAddOpenblasVariants() {
    return {blockedBlasVariant<BlasAdd, AddProblem>("matrix-add", "copy and axpy")};
}

} // namespace speedlab
