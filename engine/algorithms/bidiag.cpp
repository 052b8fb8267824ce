#include "algorithms/bidiag.h"

namespace speedlab {

Algorithm bidiagAlgorithm() {
    return {};
}

} // namespace speedlab
