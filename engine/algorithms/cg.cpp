#include "algorithms/cg.h"

namespace speedlab {

Algorithm cgAlgorithm() {
    return {};
}

} // namespace speedlab
