#include "algorithms/common/cub/cuda_cub_version.h"

#include <cub/version.cuh>

namespace speedlab {

std::string cubVersion() {
    return "CUB " + std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
           std::to_string(CUB_SUBMINOR_VERSION);
}

} // namespace speedlab
