#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants normKernels() {
    return {};
}

} // namespace speedlab
