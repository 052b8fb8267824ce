#include "ui/charts/chart_style.h"

#include <QGuiApplication>
#include <QPainterPath>

#include <cmath>
#include <numbers>

namespace speedlab {
namespace {

/// A regular polygon, or a star if every other corner lies at `dent` times the radius.
QPainterPath polygon(int corners, double radius, double turn, double dent = 1) {
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(corner) / corners);
        outline << QPointF(std::sin(angle), -std::cos(angle)) * radius * (corner % 2 == 0 ? 1 : dent);
    }
    QPainterPath path;
    path.addPolygon(outline);
    path.closeSubpath();
    return path;
}

} // namespace

QFont ChartStyle::font(double pixels, bool bold) const {
    QFont font = QGuiApplication::font();
    font.setPixelSize(std::max(wholePx(pixels), 1));
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    return font;
}

QColor ChartStyle::colourOf(const ChartSeries& series) const {
    return series.isHidden       ? theme.border
           : series.isHistorical ? theme.muted
                                 : theme.seriesColour(series.style);
}

QPen ChartStyle::penOf(const ChartSeries& series) const {
    return {colourOf(series), px(series.isHistorical ? 1.8 : 2.4),
            series.isHistorical ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPainterPath ChartStyle::markerOf(const ChartSeries& series) const {
    // Seven shapes and eight colours give 56 different pairs.
    switch (series.style % 7) {
    case 0:
        return polygon(24, px(4.2), 0);
    case 1:
        return polygon(4, px(5.2), 0.125);
    case 2:
        return polygon(3, px(5.6), 0);
    case 3:
        return polygon(4, px(5.4), 0);
    case 4:
        return polygon(3, px(5.6), 0.5);
    case 5:
        return polygon(10, px(6.2), 0, 0.45);
    default:
        return polygon(8, px(6.2), 0.125, 0.35);
    }
}

void ChartStyle::paintMarker(QPainter& painter, QPointF centre, const ChartSeries& series,
                             bool isEstimate) const {
    painter.setPen(QPen(colourOf(series), px(1.4), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(isEstimate || series.isHistorical ? theme.surface : colourOf(series));
    painter.drawPath(markerOf(series).translated(centre));
}

} // namespace speedlab
