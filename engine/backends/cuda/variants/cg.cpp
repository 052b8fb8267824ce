#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants cgWithCuda() {
    return {};
}

} // namespace speedlab
