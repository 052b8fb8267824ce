#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm normAlgorithm();

} // namespace speedlab
