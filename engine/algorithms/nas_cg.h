#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm nasCgAlgorithm();

} // namespace speedlab
