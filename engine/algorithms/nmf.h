#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm nmfAlgorithm();

} // namespace speedlab
