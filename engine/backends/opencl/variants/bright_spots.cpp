#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants brightSpotsKernels() {
    return {};
}

} // namespace speedlab
