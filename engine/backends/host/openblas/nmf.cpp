#include "backends/host/variants.h"

namespace speedlab {

HostVariants nmfWithOpenBlas() {
    return {};
}

} // namespace speedlab
