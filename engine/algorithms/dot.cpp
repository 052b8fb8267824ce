#include "algorithms/dot.h"

namespace speedlab {

Algorithm dotAlgorithm() {
    return {};
}

} // namespace speedlab
