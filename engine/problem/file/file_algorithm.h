#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// The algorithm that a problem file describes. Throws an InputError that names the key and its place.
Algorithm fileAlgorithm(const std::shared_ptr<const ProblemText>& text);

} // namespace speedlab
