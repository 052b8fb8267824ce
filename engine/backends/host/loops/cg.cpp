#include "backends/host/variants.h"

namespace speedlab {

HostVariants cgLoops() {
    return {};
}

} // namespace speedlab
