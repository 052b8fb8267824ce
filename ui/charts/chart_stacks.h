#pragma once

#include "ui/charts/chart_style.h"

namespace speedlab {

/// Stacked bars that lie on their sides, each after its series' name, over a linear axis.
class ChartStacks {
public:
    ChartStacks(const ChartModel& chart, const ChartStyle& style, QRectF area);

    void paint(QPainter& painter) const;
    /// The series whose name is there; null if there is none.
    const ChartSeries* seriesAt(QPointF position) const;
    /// The figures of the bar there; empty if there is none.
    QString tipAt(QPointF position) const;
    /// One for each of the series' points.
    std::vector<QRectF> layersOf(std::size_t series) const;

private:
    double placeOf(double value) const;
    QRectF rowOf(std::size_t series) const;
    const ChartSeries* seriesLevelWith(QPointF position) const;
    void paintAxis(QPainter& painter) const;
    void paintRow(QPainter& painter, std::size_t index) const;

    const ChartModel& chart_;
    ChartStyle style_;
    QRectF area_;
    /// What the axis spans, beside the names.
    QRectF bars_;
    double rowHeight_ = 0;
    QFont font_;
};

} // namespace speedlab
