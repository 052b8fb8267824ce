#include "ui/pages/image/operations/pixel_trace.h"

#include <QRect>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

QPointF centreOf(std::size_t width, std::size_t height) {
    return {(static_cast<double>(width) - 1) / 2, (static_cast<double>(height) - 1) / 2};
}

int firstTap(Filter filter, double position) {
    const int before = tapsOf(filter) / 2 - 1;
    return static_cast<int>(filter == Filter::Nearest ? std::floor(position + 0.5)
                                                      : std::floor(position) - before);
}

std::vector<double> weightsAt(Filter filter, double position) {
    const double t = position - std::floor(position);
    switch (filter) {
    case Filter::Nearest:
        return {1};
    case Filter::Bilinear:
        return {1 - t, t};
    case Filter::Bicubic:
        break;
    }
    // Catmull-Rom
    return {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
            (t - 1) * t * t / 2};
}

/// Colours count in proportion to their alpha.
std::array<double, 4> blendOf(const std::vector<PixelTrace::Tap>& taps) {
    std::array<double, 4> sum{};
    for (const auto& [place, colour, weight] : taps) {
        sum[0] += weight * colour.a * colour.r;
        sum[1] += weight * colour.a * colour.g;
        sum[2] += weight * colour.a * colour.b;
        sum[3] += weight * colour.a;
    }
    const double alpha = std::clamp(sum[3], 0.0, 255.0);
    const auto level = [alpha](double total) {
        return alpha > 0 ? std::clamp(total / alpha, 0.0, 255.0) : 0;
    };
    return {level(sum[0]), level(sum[1]), level(sum[2]), alpha};
}

} // namespace

Rgba colourAt(const Image& source, QPoint place, Rgba fill) {
    const QRect whole(0, 0, static_cast<int>(source.width), static_cast<int>(source.height));
    return whole.contains(place) ? source.at(place.x(), place.y()) : fill;
}

PixelTrace::PixelTrace(const Image& source, const Rotation& turn, QPoint turnedPixel)
    : rotation(turn), pixel(turnedPixel), sourceCentre(centreOf(source.width, source.height)),
      turnedCentre(centreOf(turn.width, turn.height)),
      position(turn.sourceX(pixel.x(), pixel.y()), turn.sourceY(pixel.x(), pixel.y())),
      across(weightsAt(turn.filter, position.x())), down(weightsAt(turn.filter, position.y())) {
    const QPoint first(firstTap(turn.filter, position.x()), firstTap(turn.filter, position.y()));
    for (int row = 0; row < tapsOf(turn.filter); ++row) {
        for (int column = 0; column < tapsOf(turn.filter); ++column) {
            const QPoint place = first + QPoint(column, row);
            taps.push_back({place, colourAt(source, place, turn.fill), across[column] * down[row]});
        }
    }
    blend = blendOf(taps);
}

} // namespace speedlab
