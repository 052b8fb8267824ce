#pragma once

#include "ui/charts/chart_style.h"

#include <functional>

namespace speedlab {

/// What is drawn over a chart's lines and bars: markers, figures, failures and labels, none on top of
/// another.
class ChartOverlay {
public:
    using Projection = std::function<QPointF(QPointF)>;

    /// `toPixels` takes the data's coordinates into `area`.
    ChartOverlay(const ChartModel& chart, const ChartStyle& style, QRectF area, Projection toPixels);

    void paint(QPainter& painter);
    /// The figures of the point or bar there; empty if there is none.
    QString tipAt(QPointF position) const;

    /// Bars share a category's width. These are in the data's coordinates.
    static double barWidth(const ChartModel& chart);
    static double barOffset(const ChartModel& chart, const ChartSeries& series);
    static double barBase(const ChartModel& chart);

private:
    bool hasBars() const { return chart_.form == ChartModel::Form::Bars; }
    QPointF placeOf(const ChartSeries& series, const ChartPoint& point) const;
    void paintSeries(QPainter& painter, const ChartSeries& series);
    /// No label will cross the line.
    void keepClear(const QLineF& line);
    void paintBarFigures(QPainter& painter);
    void paintMarks(QPainter& painter);
    void paintCacheLimit(QPainter& painter, const ChartMark& mark);
    /// Writes the text on the first side of `anchor` that is free. False if none is.
    bool label(QPainter& painter, const QString& text, QPointF anchor,
               std::initializer_list<Qt::Alignment> sides, const QColor& colour);

    const ChartModel& chart_;
    ChartStyle style_;
    QRectF area_;
    Projection toPixels_;
    std::vector<QRectF> taken_;
};

} // namespace speedlab
