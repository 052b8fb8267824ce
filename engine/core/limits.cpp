#include "core/limits.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/machine.h"

namespace speedlab {
namespace {

void requireSides(std::uint64_t rows, std::uint64_t columns) {
    if (rows == 0 || columns == 0) {
        throw InputError("a matrix of {} x {} is empty", rows, columns);
    }
    if (rows > maxMatrixCount || columns > maxMatrixCount) {
        throw TooLarge("a matrix of {} x {} is over the limit of {} rows or columns", rows, columns,
                       maxMatrixCount);
    }
}

void requireRoom(std::uint64_t rows, std::uint64_t columns, std::uint64_t entries, double bytes) {
    if (entries > maxMatrixCount) {
        throw TooLarge("a matrix of {} x {} with {} entries is over the limit of {} entries", rows, columns,
                       entries, maxMatrixCount);
    }
    if (const double limit = static_cast<double>(machine::memoryBytes()) / 2; bytes > limit) {
        throw TooLarge("a matrix of {} x {} takes {}, over the limit of {} (half of the machine's memory)",
                       rows, columns, formatBytes(bytes), formatBytes(limit));
    }
}

} // namespace

void requireImageWithinLimits(std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) {
        throw InputError("an image of {} x {} pixels is empty", width, height);
    }
    if (width > maxImageSide || height > maxImageSide) {
        throw TooLarge("an image of {} x {} pixels is over the limit of {} a side", width, height,
                       maxImageSide);
    }
    if (width * height > maxImagePixels) {
        throw TooLarge("an image of {} x {} is over the limit of {} pixels", width, height, maxImagePixels);
    }
}

void requireDenseWithinLimits(std::uint64_t rows, std::uint64_t columns, Precision precision) {
    requireSides(rows, columns);
    const std::uint64_t entries = rows * columns;
    requireRoom(rows, columns, entries,
                static_cast<double>(entries) * static_cast<double>(bytesOf(precision)));
}

void requireSparseWithinLimits(std::uint64_t rows, std::uint64_t columns, std::uint64_t entries) {
    requireSides(rows, columns);
    requireRoom(rows, columns, entries, 12 * static_cast<double>(entries) + 4 * static_cast<double>(rows));
}

} // namespace speedlab
