#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants cgKernels() {
    return {};
}

} // namespace speedlab
