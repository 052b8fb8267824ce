#include "backends/cuda/variants.h"

namespace speedlab {

CudaVariants spmvWithCuda() {
    return {};
}

} // namespace speedlab
