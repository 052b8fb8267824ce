#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants bidiagKernels() {
    return {};
}

} // namespace speedlab
