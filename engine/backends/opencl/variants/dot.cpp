#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants dotKernels() {
    return {};
}

} // namespace speedlab
