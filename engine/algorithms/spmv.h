#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm spmvAlgorithm();

} // namespace speedlab
