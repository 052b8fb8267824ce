#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// The task's file as one column, read row by row. Throws InputError for a value that the precision cannot
/// hold, or that is not finite.
Matrix loadedVector(const Task& task);

/// Zeros, as many as the task's size says.
Matrix emptyVector(const Task& task);

} // namespace speedlab
