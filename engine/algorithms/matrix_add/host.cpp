#include "algorithms/common/addition/host_add.h"
#include "found/host_variants.h"

namespace speedlab {

HostVariants matrixAddHostVariants() {
    return loopVariants("matrix-add", "a loop over the elements", runOf<AddLoops, AddProblem>());
}

} // namespace speedlab
