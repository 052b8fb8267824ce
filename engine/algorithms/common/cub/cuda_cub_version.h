#pragma once

#include <string>

namespace speedlab {

/// "CUB 3.0.1". Only nvcc knows where CUB's headers are.
std::string cubVersion();

} // namespace speedlab
