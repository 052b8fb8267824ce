#include "backends/host/variants.h"

namespace speedlab {

HostVariants bidiagLoops() {
    return {};
}

} // namespace speedlab
