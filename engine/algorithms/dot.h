#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm dotAlgorithm();

} // namespace speedlab
