#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm bidiagAlgorithm();

} // namespace speedlab
