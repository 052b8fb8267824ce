#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants nmfWithClBlast() {
    return {};
}

} // namespace speedlab
