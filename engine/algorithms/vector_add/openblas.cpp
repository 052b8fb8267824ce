#include "algorithms/common/addition/openblas_add.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants vectorAddOpenblasVariants() {
    return {blockedBlasVariant<BlasAdd, AddProblem>("vector-add", "copy and axpy")};
}

} // namespace speedlab
