#pragma once

#include "core/job.h"
#include "problem/file/problem_file.h"

namespace speedlab {

/// The bytes of a problem file's buffers: made, loaded, and turned into answers.

/// By its `fill`. The buffer's index picks the random stream.
Memory filledBuffer(const BufferSpec& buffer, Shape shape, std::uint64_t seed, std::size_t index);
/// Throws an InputError for a value that its type cannot hold.
Memory loadedBuffer(const BufferSpec& buffer, const Input& input);
/// A copy: an image for rgba, and else a matrix that holds each value exactly.
Data dataOf(const BufferSpec& buffer, Shape shape, const Memory& bytes);

} // namespace speedlab
