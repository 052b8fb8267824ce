#include "ui/pages/kernels/explain/contrast_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace speedlab {

ContrastView::ContrastView() {
    setObjectName("contrast");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ContrastView::setRows(const std::vector<Contrast>& rows) {
    rows_ = rows;
    QStringList sentences;
    for (const Contrast& row : rows) {
        sentences << toQt(row.measure + " " + (row.change.empty() ? "unchanged" : row.change));
    }
    setAccessibleName(sentences.join("; "));
    updateGeometry();
    update();
}

QSize ContrastView::minimumSizeHint() const {
    return {0, static_cast<int>(rows_.size()) * fontMetrics().height()};
}

void ContrastView::paintEvent(QPaintEvent* /*event*/) {
    if (rows_.empty()) {
        return;
    }
    const Theme& theme = Theme::current();
    QPainter painter(this);
    QFont bold = font();
    bold.setBold(true);
    const double rowHeight =
        std::min(2.0 * fontMetrics().height(), height() / static_cast<double>(rows_.size()));
    const double middle = QFontMetricsF(bold).horizontalAdvance("bank conflicts  rose 1000×") + 24;
    const double figure = fontMetrics().horizontalAdvance("1000 KiB") + 12;
    const double half = (width() - middle) / 2;
    double top = 0;
    for (const Contrast& row : rows_) {
        const double largest = std::max(row.before.value_or(0), row.after.value_or(0));
        const auto lengthOf = [&](Figure value) {
            return value ? std::max((half - figure) * *value / largest, 2.0) : 0;
        };
        const QColor colour = row.trend == Contrast::Trend::Better  ? theme.good
                              : row.trend == Contrast::Trend::Worse ? theme.warning
                                                                    : theme.muted;
        const QRectF before(half - lengthOf(row.before), top + rowHeight * 0.15, lengthOf(row.before),
                            rowHeight * 0.7);
        const QRectF after(half + middle, before.top(), lengthOf(row.after), before.height());
        painter.fillRect(before, row.trend == Contrast::Trend::Same ? theme.border : theme.muted);
        painter.fillRect(after, row.trend == Contrast::Trend::Same ? theme.border : colour);

        const QRectF name(half + 12, top, middle - 24, rowHeight);
        painter.setFont(font());
        painter.setPen(theme.text);
        painter.drawText(QRectF(0, top, before.left() - 6, rowHeight), Qt::AlignRight | Qt::AlignVCenter,
                         toQt(row.beforeText));
        painter.drawText(QRectF(after.right() + 6, top, figure, rowHeight), Qt::AlignVCenter,
                         toQt(row.afterText));
        painter.drawText(name, Qt::AlignVCenter, toQt(row.measure));
        painter.setFont(bold);
        painter.setPen(colour);
        painter.drawText(name, Qt::AlignRight | Qt::AlignVCenter, toQt(row.change));
        top += rowHeight;
    }
}

} // namespace speedlab
