#include "ui/pages/image/operations/rotation_explanation.h"

#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace speedlab {
namespace {

/// In brackets if it is negative.
QString factorText(double value, int decimals) {
    const QString text = decimalText(value, decimals);
    return text.startsWith(u'−') ? "(" + text + ")" : text;
}

QString listOf(const std::vector<double>& weights) {
    QStringList texts;
    for (const double weight : weights) {
        texts << decimalText(weight, 3);
    }
    return texts.join(", ");
}

QString positionStep(const PixelTrace& trace) {
    const QPointF offset = trace.pixel - trace.turnedCentre;
    const auto line = [&offset](const char* form, double centre, double first, double second, double result) {
        return QString(form).arg(decimalText(centre, 1), factorText(offset.x(), 1), factorText(first, 4),
                                 factorText(offset.y(), 1), factorText(second, 4), decimalText(result, 2));
    };
    const Rotation& turn = trace.rotation;
    return stepText(
        QString("1. Rotate pixel (%1, %2) back about the centre").arg(trace.pixel.x()).arg(trace.pixel.y()),
        QString("It lies at Δx = %1, Δy = %2 from there.<br>")
                .arg(decimalText(offset.x(), 1), decimalText(offset.y(), 1)) +
            line("x = c<sub>x</sub> + Δx cos θ − Δy sin θ<br>&nbsp;&nbsp; = %1 + %2·%3 − %4·%5 "
                 "=&nbsp;<b>%6</b><br>",
                 trace.sourceCentre.x(), turn.cosine, turn.sine, trace.position.x()) +
            line("y = c<sub>y</sub> + Δx sin θ + Δy cos θ<br>&nbsp;&nbsp; = %1 + %2·%3 + %4·%5 "
                 "=&nbsp;<b>%6</b>",
                 trace.sourceCentre.y(), turn.sine, turn.cosine, trace.position.y()));
}

QString weightStep(const PixelTrace& trace) {
    if (trace.taps.size() == 1) {
        const QPoint place = trace.taps.front().place;
        return stepText("2. Take the nearest pixel",
                        QString("(%1, %2), with weight 1").arg(place.x()).arg(place.y()));
    }
    return stepText(QString("2. Weigh the %1 × %1 neighbours").arg(trace.across.size()),
                    "across: " + listOf(trace.across) + "<br>down: " + listOf(trace.down));
}

QString blendStep(const PixelTrace& trace) {
    const bool opaque = std::ranges::all_of(trace.taps, [](const auto& tap) { return tap.colour.a == 255; });
    if (trace.blend[3] == 0) {
        return stepText("3. Blend", "Every neighbour is transparent, and so is the blend.");
    }
    QStringList terms;
    for (const auto& [place, colour, weight] : trace.taps) {
        terms << factorText(weight, 3) + "·" + QString::number(colour.r) +
                     (opaque ? "" : "·" + QString::number(colour.a));
    }
    const QString sum = opaque ? terms.join(" + ") : "(" + terms.join(" + ") + ") / alpha";
    return stepText(
        opaque ? "3. Blend: weight times colour" : "3. Blend: weight times colour times alpha",
        QString("red = %1 =&nbsp;<b>%2</b><br>green = <b>%3</b>, blue = <b>%4</b>, alpha = <b>%5</b>")
            .arg(sum, decimalText(trace.blend[0], 1), decimalText(trace.blend[1], 1),
                 decimalText(trace.blend[2], 1), decimalText(trace.blend[3], 1)));
}

void paintNeighbours(const Image& source, const PixelTrace& trace, QPainter& painter, double side) {
    const int count = static_cast<int>(trace.across.size());
    // A rim of the pixels beyond the neighbours, of this share of a pixel.
    constexpr double rim = 0.4;
    const double cell = side / (count + 2 * rim);
    const QPoint first = trace.taps.front().place;
    const auto at = [&](QPointF position) {
        return (position - first + QPointF(0.5 + rim, 0.5 + rim)) * cell;
    };
    const auto boxOf = [&](QPoint place) {
        return QRectF(at(place - QPointF(0.5, 0.5)), QSizeF(cell, cell));
    };

    painter.setClipRect(QRectF(0, 0, side, side));
    painter.setPen(QPen(Theme::current().border, 1));
    for (int index = 0; index < (count + 2) * (count + 2); ++index) {
        const QPoint place = first + QPoint(index % (count + 2) - 1, index / (count + 2) - 1);
        QColor colour = seenOnCard(colourAt(source, place, trace.rotation.fill));
        colour.setAlpha(QRect(first, QSize(count, count)).contains(place) ? 255 : 90);
        painter.setBrush(colour);
        painter.drawRect(boxOf(place));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(std::max(qRound(std::min(cell / 4.8, painter.fontMetrics().height() * 1.1)), 1));
    painter.setFont(font);
    for (const auto& [place, colour, weight] : trace.taps) {
        const QRectF box = boxOf(place);
        painter.setPen(inkOn(colour));
        painter.setBrush(painter.pen().color());
        painter.drawEllipse(box.center(), 1.5, 1.5);
        // On the side away from the position, which is drawn over it.
        const auto edge = place.y() < trace.position.y() ? Qt::AlignTop : Qt::AlignBottom;
        painter.drawText(box.adjusted(0, cell / 12, 0, -cell / 12), static_cast<int>(Qt::AlignHCenter | edge),
                         decimalText(weight, 3));
    }
    painter.setPen(QPen(Qt::black, 2));
    painter.setBrush(Qt::yellow);
    painter.drawEllipse(at(trace.position), 6, 6);
}

} // namespace

PixelExplanation explainRotation(const Image& source, const PixelTrace& trace) {
    return {.steps = [trace] { return positionStep(trace) + weightStep(trace) + blendStep(trace); },
            .paint = [source, trace](QPainter& painter,
                                     double side) { paintNeighbours(source, trace, painter, side); },
            .caption = "The yellow dot is where the pixel lies in the source."};
}

} // namespace speedlab
