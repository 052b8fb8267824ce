#pragma once

#include "core/job.h"

/// For the algorithms whose first operand is an image.
namespace speedlab {

/// Gives a task that has files the size of the first. Throws an InputError if that is no image.
void takeSizeFromImage(Task& task);
/// The first file, or opaque noise of the task's size.
Image imageOrNoise(const Task& task);
double pixelCountOf(const Task& task);

} // namespace speedlab
