#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants basicsWithClBlast() {
    return {};
}

} // namespace speedlab
