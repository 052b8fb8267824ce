#include "algorithms/transpose.h"

namespace speedlab {

Algorithm transposeAlgorithm() {
    return {};
}

} // namespace speedlab
