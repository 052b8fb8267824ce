#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants transposeKernels() {
    return {};
}

} // namespace speedlab
