#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm jacobiAlgorithm();

} // namespace speedlab
