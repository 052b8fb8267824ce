#include "backends/opencl/variants.h"

namespace speedlab {

ClVariants jacobiWithClBlast() {
    return {};
}

} // namespace speedlab
