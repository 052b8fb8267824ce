#include "backends/host/variants.h"

namespace speedlab {

HostVariants basicsLoops() {
    return {};
}

} // namespace speedlab
