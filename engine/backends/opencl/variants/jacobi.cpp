#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants jacobiKernels() {
    return {};
}

} // namespace speedlab
