#pragma once

#include "algorithms/rotate/rotation.h"

#include <QPoint>

#include <array>
#include <vector>

namespace speedlab {

/// How one pixel of a turned picture comes about, step by step.
struct PixelTrace {
    struct Tap {
        QPoint place;
        /// The fill, where the place is outside the source.
        Rgba colour;
        double weight = 0;
    };

    PixelTrace(const Image& source, const Rotation& turn, QPoint turnedPixel);

    Rotation rotation;
    QPoint pixel;
    /// The two pictures' centres, about which it turns.
    QPointF sourceCentre;
    QPointF turnedCentre;
    /// Where the pixel lies in the source.
    QPointF position;
    /// The weights of the neighbours' columns and rows; a tap's weight is their product.
    std::vector<double> across;
    std::vector<double> down;
    /// Row by row.
    std::vector<Tap> taps;
    /// Red, green, blue and alpha before rounding.
    std::array<double, 4> blend{};
};

/// A pixel of the source, or the fill beyond it.
Rgba colourAt(const Image& source, QPoint place, Rgba fill);

} // namespace speedlab
