#include "ui/pages/image/inspector.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>

namespace speedlab {
namespace {

QString figure(double value, int decimals) {
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return value < 0 && digits.toDouble() > 0 ? "−" + digits : digits;
}

/// In brackets if it is negative.
QString factor(double value, int decimals) {
    const QString text = figure(value, decimals);
    return text.startsWith(u'−') ? "(" + text + ")" : text;
}

QString listOf(const std::vector<double>& weights) {
    QStringList texts;
    for (const double weight : weights) {
        texts << figure(weight, 3);
    }
    return texts.join(", ");
}

QString step(const QString& title, const QString& body) {
    return QString(
               "<p style='margin:0; color:%1'>%2</p><p style='margin:3px 0 14px 0; line-height:115%'>%3</p>")
        .arg(Theme::current().accent.name(), title, body);
}

QString positionStep(const PixelTrace& trace) {
    const QPointF offset = trace.pixel - trace.turnedCentre;
    const auto line = [&offset](const char* form, double centre, double first, double second, double result) {
        return QString(form).arg(figure(centre, 1), factor(offset.x(), 1), factor(first, 4),
                                 factor(offset.y(), 1), factor(second, 4), figure(result, 2));
    };
    const Rotation& turn = trace.rotation;
    return step(
        QString("1. Turn pixel (%1, %2) back about the centre").arg(trace.pixel.x()).arg(trace.pixel.y()),
        QString("It lies at Δx = %1, Δy = %2 from there.<br>")
                .arg(figure(offset.x(), 1), figure(offset.y(), 1)) +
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
        return step("2. Take the nearest pixel",
                    QString("(%1, %2), with weight 1").arg(place.x()).arg(place.y()));
    }
    return step(QString("2. Weigh the %1 × %1 neighbours").arg(trace.across.size()),
                "across: " + listOf(trace.across) + "<br>down: " + listOf(trace.down));
}

QString blendStep(const PixelTrace& trace) {
    const bool opaque = std::ranges::all_of(trace.taps, [](const auto& tap) { return tap.colour.a == 255; });
    if (trace.blend[3] == 0) {
        return step("3. Blend", "Every neighbour is transparent, and so is the blend.");
    }
    QStringList terms;
    for (const auto& [place, colour, weight] : trace.taps) {
        terms << factor(weight, 3) + "·" + QString::number(colour.r) +
                     (opaque ? "" : "·" + QString::number(colour.a));
    }
    const QString sum = opaque ? terms.join(" + ") : "(" + terms.join(" + ") + ") / alpha";
    return step(opaque ? "3. Blend: weight times colour" : "3. Blend: weight times colour times alpha",
                QString("red = %1 =&nbsp;<b>%2</b><br>green = <b>%3</b>, blue = <b>%4</b>, alpha = <b>%5</b>")
                    .arg(sum, figure(trace.blend[0], 1), figure(trace.blend[1], 1), figure(trace.blend[2], 1),
                         figure(trace.blend[3], 1)));
}

/// As it looks on the card.
QColor seen(Rgba colour) {
    const QColor under = Theme::current().grid;
    const auto mix = [&colour](int over, int below) {
        return (over * colour.a + below * (255 - colour.a)) / 255;
    };
    return {mix(colour.r, under.red()), mix(colour.g, under.green()), mix(colour.b, under.blue())};
}

} // namespace

Inspector::Inspector() : neighbours_(new QWidget), formula_(makeParagraph()) {
    setRole(this, "card");
    formula_->setObjectName("formula");
    formula_->setTextFormat(Qt::RichText);
    neighbours_->installEventFilter(this);
    QVBoxLayout* picture =
        makeColumn({makeLabel("Neighbours and weights", "section"), neighbours_,
                    makeParagraph("The yellow dot is where the pixel lies in the source.", "muted")});
    picture->setStretch(1, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 12, 4, 10);
    row->setSpacing(16);
    row->addLayout(picture, 3);
    row->addWidget(makeScrolling(makeColumn({formula_, nullptr})), 5);
}

void Inspector::explain(const Image& source, const PixelTrace& trace, Rgba found) {
    source_ = source;
    trace_ = trace;
    found_ = found;
    const QString written = QString::asprintf(
        "<span style='background:%s'>&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;</span>&nbsp; <b>%d, %d, %d, %d</b>",
        qPrintable(seen(found).name()), found.r, found.g, found.b, found.a);
    formula_->setText(positionStep(trace) + weightStep(trace) + blendStep(trace) +
                      step("The device wrote", written));
    neighbours_->update();
}

bool Inspector::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint && trace_) {
        paintNeighbours();
    } else if (event->type() == QEvent::StyleChange && trace_) {
        explain(source_, *trace_, found_);
    }
    return QFrame::eventFilter(watched, event);
}

void Inspector::paintNeighbours() {
    const PixelTrace& trace = *trace_;
    const int count = static_cast<int>(trace.across.size());
    // A rim of the pixels beyond the neighbours, of this share of a pixel.
    constexpr double rim = 0.4;
    const double side = std::min(neighbours_->width(), neighbours_->height());
    const double cell = side / (count + 2 * rim);
    const QPoint first = trace.taps.front().place;
    const auto at = [&](QPointF position) {
        return (position - first + QPointF(0.5 + rim, 0.5 + rim)) * cell;
    };
    const auto boxOf = [&](QPoint place) {
        return QRectF(at(place - QPointF(0.5, 0.5)), QSizeF(cell, cell));
    };

    QPainter painter(neighbours_);
    painter.setClipRect(QRectF(0, 0, side, side));
    painter.setPen(QPen(Theme::current().border, 1));
    for (int index = 0; index < (count + 2) * (count + 2); ++index) {
        const QPoint place = first + QPoint(index % (count + 2) - 1, index / (count + 2) - 1);
        QColor colour = seen(colourAt(source_, place, trace.rotation.fill));
        colour.setAlpha(QRect(first, QSize(count, count)).contains(place) ? 255 : 90);
        painter.setBrush(colour);
        painter.drawRect(boxOf(place));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(std::max(qRound(std::min(cell / 4.8, fontMetrics().height() * 1.1)), 1));
    painter.setFont(font);
    for (const auto& [place, colour, weight] : trace.taps) {
        const QRectF box = boxOf(place);
        painter.setPen(qGray(seen(colour).rgb()) > 135 ? Qt::black : Qt::white);
        painter.setBrush(painter.pen().color());
        painter.drawEllipse(box.center(), 1.5, 1.5);
        // On the side away from the position, which is drawn over it.
        const auto edge = place.y() < trace.position.y() ? Qt::AlignTop : Qt::AlignBottom;
        painter.drawText(box.adjusted(0, cell / 12, 0, -cell / 12), static_cast<int>(Qt::AlignHCenter | edge),
                         figure(weight, 3));
    }
    painter.setPen(QPen(Qt::black, 2));
    painter.setBrush(Qt::yellow);
    painter.drawEllipse(at(trace.position), 6, 6);
}

} // namespace speedlab
