#include "backends/host/variants.h"

namespace speedlab {

HostVariants jacobiLoops() {
    return {};
}

} // namespace speedlab
