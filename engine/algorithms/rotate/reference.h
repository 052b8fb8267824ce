#pragma once

#include "algorithms/rotate/problem.h"

#include <array>
#include <optional>

namespace speedlab {

/// The rotated image by the definition, a pixel at a time, in f64.
class RotateReference {
public:
    RotateReference(const Image& source, const Rotation& rotation, const FilterModel& model)
        : source_(source), rotation_(rotation), model_(model) {}

    /// The largest difference in a premultiplied channel, in levels of 255. Empty where the FilterModel does
    /// not define the pixel.
    std::optional<double> errorAt(std::size_t x, std::size_t y, Rgba found) const;
    /// The pixel, rounded to levels.
    Rgba expectedAt(std::size_t x, std::size_t y) const;

private:
    using Colour = std::array<double, 4>;

    Colour pixel(double x, double y) const;
    Colour blend(double x, double y) const;
    Colour weightPlay(double left, double top) const;
    double weight(double distance) const;
    double onGrid(double position) const;
    bool touchesEdge(double x, double y) const;
    double nearestError(double x, double y, const Colour& found) const;
    double blendedError(double x, double y, const Colour& found) const;

    Image source_;
    Rotation rotation_;
    FilterModel model_;
};

} // namespace speedlab
