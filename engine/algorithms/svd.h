#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm svdAlgorithm();

} // namespace speedlab
