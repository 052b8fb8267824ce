#pragma once

#include "core/precision.h"

#include <cstdint>

/// The largest input that the program takes. Each function throws TooLarge with both figures,
/// or an InputError for what is empty.
namespace speedlab {

constexpr std::uint64_t maxImageSide = 32768;
constexpr std::uint64_t maxImagePixels = std::uint64_t{1} << 28;
/// Rows, columns or entries: indices are 32-bit.
constexpr std::uint64_t maxMatrixCount = (std::uint64_t{1} << 31) - 1;

void requireImageWithinLimits(std::uint64_t width, std::uint64_t height);
/// A matrix may also take no more than half of the machine's memory.
void requireDenseWithinLimits(std::uint64_t rows, std::uint64_t columns, Precision precision);
void requireSparseWithinLimits(std::uint64_t rows, std::uint64_t columns, std::uint64_t entries);

} // namespace speedlab
