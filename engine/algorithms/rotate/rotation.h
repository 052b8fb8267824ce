#pragma once

#include "core/data.h"
#include "core/value.h"

namespace speedlab {

enum class Filter { Nearest, Bilinear, Bicubic };

/// The geometry of a rotation about the centre. Pixel centres are at whole coordinates.
struct Rotation {
    /// For a source of this size, with the settings of `rotate`.
    Rotation(std::size_t sourceWidth, std::size_t sourceHeight, const Values& settings);

    /// Where the rotated image's pixel (x, y) lies in the source.
    double sourceX(double x, double y) const { return originX + cosine * x - sine * y; }
    double sourceY(double x, double y) const { return originY + sine * x + cosine * y; }

    Filter filter;
    Rgba fill;
    /// Of the rotated image.
    std::size_t width;
    std::size_t height;
    /// Exact at multiples of 90°.
    double cosine = 1;
    double sine = 0;
    double originX = 0;
    double originY = 0;
};

/// The side of the square of source pixels that a filter reads.
constexpr int tapsOf(Filter filter) {
    return 1 << static_cast<int>(filter);
}

} // namespace speedlab
