#include "algorithms/common/factors/host_bidiag.h"
#include "algorithms/common/factors/witnessed.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants bidiagHostVariants() {
    return loopVariants("bidiag", "one Householder reflector at a time", witnessedRunOf<BidiagLoops>());
}

} // namespace speedlab
