#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants spmvKernels() {
    return {};
}

} // namespace speedlab
