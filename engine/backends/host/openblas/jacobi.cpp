#include "backends/host/variants.h"

namespace speedlab {

HostVariants jacobiWithOpenBlas() {
    return {};
}

} // namespace speedlab
