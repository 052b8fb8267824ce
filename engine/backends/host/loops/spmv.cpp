#include "backends/host/variants.h"

namespace speedlab {

HostVariants spmvLoops() {
    return {};
}

} // namespace speedlab
