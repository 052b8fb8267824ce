#include "ui/widgets/resample.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace speedlab {
namespace {

/// The pixels under `count` evenly spread samples.
std::vector<std::uint32_t> placesOf(double from, double length, int count, std::size_t extent) {
    std::vector<std::uint32_t> places(count);
    for (int sample = 0; sample < count; ++sample) {
        const double place = from + (sample + 0.5) * length / count;
        places[sample] = static_cast<std::uint32_t>(std::clamp(place, 0.0, static_cast<double>(extent - 1)));
    }
    return places;
}

template <std::size_t Side>
void average(const Image& picture, const QRectF& part, QImage& result) {
    const auto columns = placesOf(part.left(), part.width(), result.width() * Side, picture.width);
    const auto rows = placesOf(part.top(), part.height(), result.height() * Side, picture.height);
    constexpr std::uint32_t alternate = 0x00ff00ff;
    constexpr int shift = std::countr_zero(Side * Side);
    for (int y = 0; y < result.height(); ++y) {
        std::array<const Rgba*, Side> lines{};
        for (std::size_t row = 0; row < Side; ++row) {
            lines[row] = &picture.at(0, rows[y * Side + row]);
        }
        auto* out = reinterpret_cast<std::uint32_t*>(result.scanLine(y));
        for (int x = 0, width = result.width(); x < width; ++x) {
            // Two channels are summed in each word.
            std::uint32_t even = 0;
            std::uint32_t odd = 0;
            for (const Rgba* line : lines) {
                for (std::size_t column = 0; column < Side; ++column) {
                    auto pixel = std::bit_cast<std::uint32_t>(line[columns[x * Side + column]]);
                    // Red and blue lie the other way round in a QRgb, which makes no difference here.
                    pixel = qAlpha(pixel) == 255 ? pixel : qPremultiply(pixel);
                    even += pixel & alternate;
                    odd += (pixel >> 8) & alternate;
                }
            }
            out[x] = std::rotl((even >> shift) & alternate, 16) | (((odd >> shift) & alternate) << 8);
        }
    }
}

} // namespace

QImage resampled(const Image& picture, const QRectF& part, QSize size, bool isDraft) {
    QImage result(size, QImage::Format_ARGB32_Premultiplied);
    const double reduction = part.width() / size.width();
    if (reduction > 2.5 && !isDraft) {
        average<4>(picture, part, result);
    } else if (reduction > (isDraft ? 2.5 : 0.4)) {
        average<2>(picture, part, result);
    } else {
        average<1>(picture, part, result);
    }
    return result;
}

} // namespace speedlab
