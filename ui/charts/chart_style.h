#pragma once

#include "report/charts/chart_model.h"
#include "ui/widgets/theme.h"

#include <QFont>
#include <QPainter>

namespace speedlab {

/// The type, pens and markers of a chart, all at the theme's scale.
struct ChartStyle {
    Theme theme;

    double px(double length) const { return length * theme.scale; }
    int wholePx(double length) const { return qRound(px(length)); }
    QFont font(double pixels, bool bold = false) const;
    /// Of a ChartSeries::style.
    QColor colourOf(int style) const;
    QColor colourOf(const ChartSeries& series) const;
    QColor layerColour(int layer) const;
    QPen penOf(const ChartSeries& series) const;
    /// About the origin.
    QPainterPath markerOf(const ChartSeries& series) const;
    /// What was not measured here is hollow.
    void paintMarker(QPainter& painter, QPointF centre, const ChartSeries& series,
                     bool isEstimate = false) const;
};

} // namespace speedlab
