#include "backends/host/variants.h"

namespace speedlab {

HostVariants brightSpotsLoops() {
    return {};
}

} // namespace speedlab
