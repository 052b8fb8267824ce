#include "algorithms/nas_cg.h"

namespace speedlab {

Algorithm nasCgAlgorithm() {
    return {};
}

} // namespace speedlab
