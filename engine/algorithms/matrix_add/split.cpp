#include "algorithms/common/addition/split_add.h"
#include "found/splitters.h"

namespace speedlab {

Splitter matrixAddSplitter() {
    return {"matrix-add", splitAddition};
}

} // namespace speedlab
