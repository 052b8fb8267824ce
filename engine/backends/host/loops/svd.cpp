#include "backends/host/variants.h"

namespace speedlab {

HostVariants svdLoops() {
    return {};
}

} // namespace speedlab
