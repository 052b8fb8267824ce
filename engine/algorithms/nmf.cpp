#include "algorithms/nmf.h"

namespace speedlab {

Algorithm nmfAlgorithm() {
    return {};
}

} // namespace speedlab
