#include "backends/host/variants.h"

namespace speedlab {

HostVariants sparseWithEigen() {
    return {};
}

} // namespace speedlab
