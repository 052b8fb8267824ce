#include "ui/pages/image/operations/convolution_explanation.h"

#include "algorithms/convolve/reference.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// The mask over one pixel.
struct Footprint {
    Image source;
    FilterMask mask;
    QPoint pixel;

    Rgba under(std::size_t i, std::size_t j) const {
        return pixelUnder(source, mask, pixel.x(), pixel.y(), i, j);
    }

    /// None for whole weights, and else enough for two or three digits of a typical one.
    int decimals() const {
        if (std::ranges::all_of(mask.weights, [](double weight) { return weight == std::round(weight); })) {
            return 0;
        }
        return mask.weights.size() > 25 ? 4 : 3;
    }
};

/// The indices below `count`; of many, the first, the middle and the last.
std::vector<std::size_t> indicesShownOf(std::size_t count) {
    if (count > 5) {
        return {0, count / 2, count - 1};
    }
    std::vector<std::size_t> all(count);
    std::ranges::generate(all, [next = std::size_t{0}]() mutable { return next++; });
    return all;
}

QString placingStep(const Footprint& print) {
    const QPoint reach(static_cast<int>(print.mask.width / 2), static_cast<int>(print.mask.height / 2));
    const QRect covered(print.pixel - reach, print.pixel + reach);
    const QRect whole(0, 0, static_cast<int>(print.source.width), static_cast<int>(print.source.height));
    return stepText(
        QString("1. Lay the %1 × %2 mask over pixel (%3, %4)")
            .arg(covered.width())
            .arg(covered.height())
            .arg(print.pixel.x())
            .arg(print.pixel.y()),
        QString("It covers x = %1 to %2 and y = %3 to %4.")
                .arg(decimalText(covered.left(), 0), decimalText(covered.right(), 0),
                     decimalText(covered.top(), 0), decimalText(covered.bottom(), 0)) +
            (whole.contains(covered) ? "" : " Beyond the border, the border's pixel is repeated."));
}

QString summingStep(const Footprint& print, const ExactSums& sums) {
    const FilterMask& mask = print.mask;
    QString sum;
    for (const std::size_t j : indicesShownOf(mask.height)) {
        sum += j == 0 ? "" : mask.height > 5 ? " + …<br>" : "<br>";
        for (const std::size_t i : indicesShownOf(mask.width)) {
            const double weight = mask.at(i, j);
            sum += i > 0 && mask.width > 5 ? " + …" : "";
            sum += weight < 0 ? " −&nbsp;" : i + j > 0 ? " +&nbsp;" : " ";
            sum +=
                decimalText(std::abs(weight), print.decimals()) + "·" + QString::number(print.under(i, j).r);
        }
    }
    return stepText("2. Sum weight times colour, row by row",
                    QString("red =%1 =&nbsp;<b>%2</b><br>green = <b>%3</b>, blue = <b>%4</b>")
                        .arg(sum, decimalText(sums.at(0, 0), 2), decimalText(sums.at(0, 1), 2),
                             decimalText(sums.at(0, 2), 2)));
}

QString roundingStep(const Footprint& print, const ExactSums& sums) {
    const auto level = [&sums](std::size_t channel) {
        return qRound(std::clamp(sums.at(0, channel), 0.0, 255.0));
    };
    return stepText("3. Round, hold within 0 to 255, and copy alpha",
                    QString::asprintf("<b>%d, %d, %d, %d</b>", level(0), level(1), level(2),
                                      print.source.at(print.pixel.x(), print.pixel.y()).a));
}

/// Each weight is a figure where the cells are large enough, and else a dot of its size.
void paintFootprint(const Footprint& print, QPainter& painter, double side) {
    const FilterMask& mask = print.mask;
    const double cell = side / static_cast<double>(std::max(mask.width, mask.height));
    const auto boxOf = [cell](std::size_t i, std::size_t j) {
        return QRectF(cell * static_cast<double>(i), cell * static_cast<double>(j), cell, cell);
    };
    const double largest = std::max(std::ranges::max(mask.weights), -std::ranges::min(mask.weights));
    const double letters = print.decimals() == 0 ? 2.5 : 0.7 * (print.decimals() + 3);
    const int typeSize = qRound(std::min(cell / letters, painter.fontMetrics().height() * 1.1));
    QFont font = painter.font();
    font.setPixelSize(std::max(typeSize, 1));
    painter.setFont(font);
    for (std::size_t index = 0; index < mask.weights.size(); ++index) {
        const Rgba colour = print.under(index % mask.width, index / mask.width);
        const QRectF box = boxOf(index % mask.width, index / mask.width);
        const double weight = mask.weights[index];
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(QPen(Theme::current().border, 1));
        painter.setBrush(seenOnCard(colour));
        painter.drawRect(box);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(inkOn(colour));
        if (typeSize >= 8) {
            painter.drawText(box, Qt::AlignCenter, decimalText(weight, print.decimals()));
        } else if (weight != 0) {
            const double radius = 0.35 * cell * std::sqrt(std::abs(weight) / largest);
            painter.setBrush(weight > 0 ? QBrush(inkOn(colour)) : QBrush());
            painter.drawEllipse(box.center(), radius, radius);
        }
    }
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(Qt::yellow, 2)}) {
        painter.setPen(pen);
        painter.drawRect(boxOf(mask.width / 2, mask.height / 2));
    }
}

} // namespace

PixelExplanation explainConvolution(const Image& source, const FilterMask& mask, QPoint pixel) {
    const Footprint print{.source = source, .mask = mask, .pixel = pixel};
    const auto steps = [print] {
        const ExactSums sums(print.source, print.mask, print.pixel.x(), print.pixel.y(), 1);
        return placingStep(print) + summingStep(print, sums) + roundingStep(print, sums);
    };
    return {.steps = steps,
            .paint = [print](QPainter& painter, double side) { paintFootprint(print, painter, side); },
            .caption = "The yellow square is the pixel itself."};
}

} // namespace speedlab
