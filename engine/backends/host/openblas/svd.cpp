#include "backends/host/variants.h"

namespace speedlab {

HostVariants svdWithOpenBlas() {
    return {};
}

} // namespace speedlab
