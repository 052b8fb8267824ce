#include "backends/host/variants.h"

namespace speedlab {

HostVariants basicsWithOpenBlas() {
    return {};
}

} // namespace speedlab
