#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm cgAlgorithm();

} // namespace speedlab
