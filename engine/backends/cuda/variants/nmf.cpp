#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants nmfWithCuda() {
    return {};
}

} // namespace speedlab
