#include "algorithms/common/addition/opencl_add.h"
#include "found/opencl_variants.h"

namespace speedlab {

ClVariants matrixAddOpenclVariants() {
    return {naiveAddVariant("matrix-add"), tunedAddVariant("matrix-add")};
}

} // namespace speedlab
