#include "ui/charts/chart_style.h"

#include "report/charts/series_style.h"

#include <QGuiApplication>
#include <QPainterPath>

#include <array>
#include <cmath>
#include <numbers>

namespace speedlab {
namespace {

/// A regular polygon, turned by a fraction of the circle.
QPainterPath polygon(int corners, double radius, double turn) {
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(corner) / corners);
        outline << QPointF(std::sin(angle), -std::cos(angle)) * radius;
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

QColor ChartStyle::colourOf(int style) const {
    constexpr std::array<QRgb, 16> further{0xc2185b, 0x00a5c4, 0x117733, 0x882255, 0x7b61ff, 0xaa4499,
                                           0x708090, 0xcc3344, 0x332288, 0x66a61e, 0x44aa99, 0x3355dd,
                                           0x8c510a, 0x005566, 0xff8c69, 0xa08585};
    constexpr int themes = seriesColourCount - static_cast<int>(further.size());
    const int index = style % seriesColourCount;
    if (index < themes) {
        return theme.seriesColour(index);
    }
    const QColor colour(further.at(static_cast<std::size_t>(index - themes)));
    return theme.isDark
               ? QColor::fromHsl(colour.hslHue(), colour.hslSaturation(), 110 + colour.lightness() / 2)
               : colour;
}

QColor ChartStyle::colourOf(const ChartSeries& series) const {
    return series.isHidden ? theme.border : series.isHistorical ? theme.muted : colourOf(series.style);
}

QColor ChartStyle::layerColour(int layer) const {
    // As on the Image page: upload, kernel and download.
    constexpr std::array colours{4, 0, 2};
    return theme.seriesColour(colours.at(static_cast<std::size_t>(layer) % colours.size()));
}

QPen ChartStyle::penOf(const ChartSeries& series) const {
    const Qt::PenStyle line = series.isHistorical                 ? Qt::DotLine
                              : series.style >= seriesColourCount ? Qt::DashDotLine
                                                                  : Qt::SolidLine;
    return {colourOf(series), px(series.isHistorical ? 1.8 : 2.4), line, Qt::RoundCap, Qt::RoundJoin};
}

QPainterPath ChartStyle::markerOf(const ChartSeries& series) const {
    // All are convex: one with arms would be taken for the cross that marks a failure.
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
        return polygon(3, px(5.6), 0.25);
    default:
        return polygon(3, px(5.6), 0.75);
    }
}

void ChartStyle::paintMarker(QPainter& painter, QPointF centre, const ChartSeries& series,
                             bool isEstimate) const {
    painter.setPen(QPen(colourOf(series), px(1.4), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(isEstimate || series.isHistorical ? theme.surface : colourOf(series));
    painter.drawPath(markerOf(series).translated(centre));
}

} // namespace speedlab
