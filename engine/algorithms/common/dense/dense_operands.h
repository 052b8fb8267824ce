#pragma once

#include "problem/algorithm.h"

/// What the algorithms on dense vectors and matrices of one shape have in common.
namespace speedlab {

/// What a size of one number stands for.
enum class SizeOf { Vector, Matrix };

Shape denseShape(const Task& task, SizeOf kind);
/// In floating point, so that no size overflows it.
double elementCount(const Task& task, SizeOf kind);

/// The file of that index, or else the last one. Without files it is uniform in [low, 1).
Matrix denseOperand(const Task& task, std::size_t index, SizeOf kind, double low = -1);

/// Gives the task its files' shape as its size. Throws InputError if they differ; a row fits a column.
void takeSizeFromInputs(Task& task);

/// Of one pass over `arrays` arrays of the task's size.
Work streamingWork(const Task& task, SizeOf kind, double arrays, double flopsPerElement);

} // namespace speedlab
