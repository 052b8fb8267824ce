#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm transposeAlgorithm();

} // namespace speedlab
