#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants jacobiWithCuda() {
    return {};
}

} // namespace speedlab
