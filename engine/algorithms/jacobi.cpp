#include "algorithms/jacobi.h"

namespace speedlab {

Algorithm jacobiAlgorithm() {
    return {};
}

} // namespace speedlab
