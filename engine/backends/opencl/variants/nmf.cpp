#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants nmfKernels() {
    return {};
}

} // namespace speedlab
