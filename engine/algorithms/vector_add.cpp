#include "algorithms/vector_add.h"

namespace speedlab {

Algorithm vectorAddAlgorithm() {
    return {};
}

Algorithm matrixAddAlgorithm() {
    return {};
}

} // namespace speedlab
