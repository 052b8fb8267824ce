#include "algorithms/rotate/reference.h"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

using Colour = std::array<double, 4>;

Colour premultiplied(Rgba pixel) {
    const double opacity = pixel.a * (1.0 / 255);
    return {pixel.r * opacity, pixel.g * opacity, pixel.b * opacity, static_cast<double>(pixel.a)};
}

/// How far `found` lies outside the box from `low` to `high`.
double distance(const Colour& found, const Colour& low, const Colour& high) {
    double largest = 0;
    for (std::size_t channel = 0; channel < found.size(); ++channel) {
        largest = std::max({largest, low[channel] - found[channel], found[channel] - high[channel]});
    }
    return largest;
}

} // namespace

Colour RotateReference::pixel(double x, double y) const {
    const bool inside =
        x >= 0 && y >= 0 && x < static_cast<double>(source_.width) && y < static_cast<double>(source_.height);
    return premultiplied(inside ? source_.at(static_cast<int>(x), static_cast<int>(y)) : rotation_.fill);
}

/// The linear (tent) filter, or Keys's cubic convolution kernel.
double RotateReference::weight(double distance) const {
    const double d = std::abs(distance);
    if (rotation_.filter == Filter::Bilinear) {
        return 1 - d;
    }
    const double a = model_.cubicSlope;
    return d <= 1 ? ((a + 2) * d - (a + 3)) * d * d + 1 : a * (((d - 5) * d + 8) * d - 4);
}

double RotateReference::onGrid(double position) const {
    return model_.positionStep == 0 ? position
                                    : std::floor(position / model_.positionStep + 0.5) * model_.positionStep;
}

Colour RotateReference::blend(double x, double y) const {
    const int taps = tapsOf(rotation_.filter);
    const int before = taps / 2 - 1;
    const double left = std::floor(x) - before;
    const double top = std::floor(y) - before;
    std::array<double, 4> across{};
    for (int column = 0; column < taps; ++column) {
        across[column] = weight(x - (left + column));
    }
    Colour sum{};
    for (int row = 0; row < taps; ++row) {
        const double down = weight(y - (top + row));
        for (int column = 0; column < taps; ++column) {
            const Colour tap = pixel(left + column, top + row);
            for (std::size_t channel = 0; channel < sum.size(); ++channel) {
                sum[channel] += down * across[column] * tap[channel];
            }
        }
    }
    // A cubic overshoots, and no premultiplied colour exceeds its alpha.
    const double alpha = std::clamp(sum[3], 0.0, 255.0);
    for (double& channel : sum) {
        channel = std::clamp(channel, 0.0, alpha);
    }
    return sum;
}

bool RotateReference::touchesEdge(double x, double y) const {
    const double reach = tapsOf(rotation_.filter) / 2.0 + model_.positionStep + model_.positionSlack;
    const double depth = std::min(
        {x, y, static_cast<double>(source_.width) - 1 - x, static_cast<double>(source_.height) - 1 - y});
    return depth > -reach && depth < reach - 1;
}

/// Close to a tie, either neighbour will do.
double RotateReference::nearestError(double x, double y, const Colour& found) const {
    constexpr double tie = 1.0 / 128;
    double least = 255;
    for (const double dy : {-tie, tie}) {
        for (const double dx : {-tie, tie}) {
            const Colour wanted = pixel(std::floor(x + dx + 0.5), std::floor(y + dy + 0.5));
            least = std::min(least, distance(found, wanted, wanted));
            if (least == 0) {
                return 0;
            }
        }
    }
    return least;
}

/// What rounding a weight can change: the product of the fractions multiplies p₀₀ − p₀₁ − p₁₀ + p₁₁.
Colour RotateReference::weightPlay(double left, double top) const {
    Colour play{};
    for (std::size_t channel = 0; channel < play.size() && model_.weightStep != 0; ++channel) {
        play[channel] = model_.weightStep / 2 *
                        std::abs(pixel(left, top)[channel] - pixel(left + 1, top)[channel] -
                                 pixel(left, top + 1)[channel] + pixel(left + 1, top + 1)[channel]);
    }
    return play;
}

/// With slack in the position, any colour between those of the positions within it will do.
double RotateReference::blendedError(double x, double y, const Colour& found) const {
    Colour low = blend(onGrid(x), onGrid(y));
    Colour high = low;
    const double slack = model_.positionSlack;
    if (const double error = distance(found, low, high); slack == 0 || error <= 1) {
        return error;
    }
    for (const double dy : {-slack, 0.0, slack}) {
        for (const double dx : {-slack, 0.0, slack}) {
            const Colour wanted = blend(onGrid(x + dx), onGrid(y + dy));
            const Colour play = weightPlay(std::floor(x + dx), std::floor(y + dy));
            for (std::size_t channel = 0; channel < wanted.size(); ++channel) {
                low[channel] = std::min(low[channel], wanted[channel] - play[channel]);
                high[channel] = std::max(high[channel], wanted[channel] + play[channel]);
            }
        }
    }
    return distance(found, low, high);
}

Rgba RotateReference::expectedAt(std::size_t x, std::size_t y) const {
    const double sourceX = rotation_.sourceX(static_cast<double>(x), static_cast<double>(y));
    const double sourceY = rotation_.sourceY(static_cast<double>(x), static_cast<double>(y));
    const Colour colour = rotation_.filter == Filter::Nearest
                              ? pixel(std::floor(sourceX + 0.5), std::floor(sourceY + 0.5))
                              : blend(onGrid(sourceX), onGrid(sourceY));
    const auto level = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    const double straighten = colour[3] > 0 ? 255 / colour[3] : 0;
    return {level(colour[0] * straighten), level(colour[1] * straighten), level(colour[2] * straighten),
            level(colour[3])};
}

std::optional<double> RotateReference::errorAt(std::size_t x, std::size_t y, Rgba found) const {
    const double sourceX = rotation_.sourceX(static_cast<double>(x), static_cast<double>(y));
    const double sourceY = rotation_.sourceY(static_cast<double>(x), static_cast<double>(y));
    if (rotation_.filter == Filter::Nearest) {
        return nearestError(sourceX, sourceY, premultiplied(found));
    }
    if (!model_.blendsEdge && touchesEdge(sourceX, sourceY)) {
        return std::nullopt;
    }
    return blendedError(sourceX, sourceY, premultiplied(found));
}

} // namespace speedlab
