#include "algorithms/rotate/rotation.h"

#include "core/parameter.h"

#include <cmath>
#include <numbers>

namespace speedlab {
namespace {

Filter filterNamed(const std::string& name) {
    if (name == "nearest") {
        return Filter::Nearest;
    }
    return name == "bicubic" ? Filter::Bicubic : Filter::Bilinear;
}

} // namespace

Rotation::Rotation(std::size_t sourceWidth, std::size_t sourceHeight, const Values& settings)
    : filter(filterNamed(textOf(settings, "filter"))), fill(parseColour(textOf(settings, "fill"))),
      width(sourceWidth), height(sourceHeight) {
    const double degrees = std::fmod(numberOf(settings, "angle"), 360);
    cosine = std::cos(degrees * std::numbers::pi / 180);
    sine = std::sin(degrees * std::numbers::pi / 180);
    if (std::fmod(degrees, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }

    const auto across = static_cast<double>(sourceWidth);
    const auto down = static_cast<double>(sourceHeight);
    if (textOf(settings, "canvas") == "expand") {
        // The margin keeps rounding noise from adding a pixel to a whole extent.
        const auto roundedUp = [](double extent) {
            return static_cast<std::size_t>(std::ceil(extent - 1e-9));
        };
        width = roundedUp(across * std::abs(cosine) + down * std::abs(sine));
        height = roundedUp(across * std::abs(sine) + down * std::abs(cosine));
    }
    const double centreX = (static_cast<double>(width) - 1) / 2;
    const double centreY = (static_cast<double>(height) - 1) / 2;
    originX = (across - 1) / 2 - (cosine * centreX - sine * centreY);
    originY = (down - 1) / 2 - (sine * centreX + cosine * centreY);
}

} // namespace speedlab
