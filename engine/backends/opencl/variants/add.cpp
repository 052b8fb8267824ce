#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants addKernels() {
    return {};
}

} // namespace speedlab
