#include "algorithms/spmv.h"

namespace speedlab {

Algorithm spmvAlgorithm() {
    return {};
}

} // namespace speedlab
