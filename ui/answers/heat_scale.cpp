#include "ui/answers/heat_scale.h"

#include "core/base/text.h"
#include "problem/picture.h"
#include "ui/widgets/picture_pane.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace speedlab {

HeatScale::HeatScale(PicturePane& pane) {
    setObjectName(pane.view->objectName() + "Scale");
    setAccessibleName("Colour scale");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    pane.layout()->addWidget(this);
    hide();
}

void HeatScale::setRange(std::optional<ValueRange> range) {
    range_ = range.value_or(ValueRange{});
    setAccessibleDescription(toQt(formatFigure(range_.lowest) + " to " + formatFigure(range_.highest)));
    setVisible(range.has_value());
    update();
}

QSize HeatScale::sizeHint() const {
    return {0, fontMetrics().height() * 7 / 4};
}

void HeatScale::paintEvent(QPaintEvent* /*event*/) {
    const int line = fontMetrics().height();
    const int length = std::min(width() - 1, 24 * line);
    const QRect strip((width() - 1 - length) / 2, 0, length, height() - line - 2);
    QPainter painter(this);
    for (int x = 0; x < length; ++x) {
        const Rgba colour = heatColour(std::lerp(range_.lowest, range_.highest, (x + 0.5) / length), range_);
        painter.fillRect(strip.left() + x, 0, 1, strip.height(), QColor(colour.r, colour.g, colour.b));
    }
    painter.setPen(Theme::current().border);
    painter.drawRect(strip);

    const QRect below(strip.left(), height() - line, length, line);
    QRect lowest;
    QRect highest;
    painter.setPen(Theme::current().text);
    painter.drawText(below, Qt::AlignLeft, toQt(formatFigure(range_.lowest)), &lowest);
    painter.drawText(below, Qt::AlignRight, toQt(formatFigure(range_.highest)), &highest);
    if (range_.lowest < 0 && range_.highest > 0) {
        const int x = strip.left() + qRound(length / (1 - range_.highest / range_.lowest));
        if (const QRect zero(x - line / 2, below.top(), line, line);
            !zero.intersects(lowest) && !zero.intersects(highest)) {
            painter.drawText(zero, Qt::AlignHCenter, "0");
        }
    }
}

} // namespace speedlab
