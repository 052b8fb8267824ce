#include "algorithms/norm.h"

namespace speedlab {

Algorithm normAlgorithm() {
    return {};
}

} // namespace speedlab
