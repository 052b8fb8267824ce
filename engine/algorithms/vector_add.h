#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm vectorAddAlgorithm();
Algorithm matrixAddAlgorithm();

} // namespace speedlab
