#pragma once

#include "ui/charts/chart_style.h"

namespace speedlab {

/// What surrounds a chart's axes: the title and the legend above, and the notes below.
class ChartFrame {
public:
    ChartFrame(const ChartModel& chart, const ChartStyle& style, QSize size, bool isExport);

    /// What it takes from each side.
    QMargins margins() const { return margins_; }
    void paint(QPainter& painter) const;
    /// The series whose legend entry is there; null if there is none.
    const ChartSeries* seriesAt(QPointF position) const;
    bool isOnTitle(QPointF position) const {
        return !texts_.empty() && texts_.front().box.contains(position);
    }

private:
    struct Text {
        QString text;
        QFont font;
        QColor colour;
        QRectF box;
    };

    /// Adds a text of at most so many lines, from `top` down, and returns its height.
    double addText(const QString& text, const QFont& font, const QColor& colour, double top, int mostLines);
    double layOutLegend(double top, double mostHeight);
    /// Counts the entries that do not fit in place of naming them, and returns the new height.
    double cutLegend(double top, double mostHeight);

    const ChartModel& chart_;
    ChartStyle style_;
    QRectF inside_;
    QMargins margins_;
    std::vector<Text> texts_;
    QFont legendFont_;
    /// By series.
    std::vector<QRectF> legend_;
};

} // namespace speedlab
