#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

Algorithm brightSpotsAlgorithm();

} // namespace speedlab
