#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants svdKernels() {
    return {};
}

} // namespace speedlab
