#include "algorithms/common/addition/split_add.h"
#include "found/splitters.h"

namespace speedlab {

Splitter vectorAddSplitter() {
    return {"vector-add", splitAddition};
}

} // namespace speedlab
