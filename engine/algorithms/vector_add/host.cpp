#include "algorithms/common/addition/host_add.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants vectorAddHostVariants() {
    return loopVariants("vector-add", "a loop over the elements", runOf<AddLoops, AddProblem>());
}

} // namespace speedlab
