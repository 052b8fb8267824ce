#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants basicsWithCuda() {
    return {};
}

} // namespace speedlab
