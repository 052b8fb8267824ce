#include "algorithms/svd.h"

namespace speedlab {

Algorithm svdAlgorithm() {
    return {};
}

} // namespace speedlab
