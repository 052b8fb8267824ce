#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants svdWithCuda() {
    return {};
}

} // namespace speedlab
