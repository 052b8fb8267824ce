#include "backends/host/variants.h"

namespace speedlab {

HostVariants nmfLoops() {
    return {};
}

} // namespace speedlab
