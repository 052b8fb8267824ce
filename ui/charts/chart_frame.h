#pragma once

#include "ui/charts/chart_legend.h"

namespace speedlab {

/// What surrounds a chart's axes: the title and the legend above, and the notes below.
class ChartFrame {
public:
    ChartFrame(const ChartModel& chart, const ChartStyle& style, QSize size, bool isExport);

    /// What it takes from each side.
    QMargins margins() const { return margins_; }
    void paint(QPainter& painter) const;
    /// The series whose legend entry is there; null if there is none.
    const ChartSeries* seriesAt(QPointF position) const { return legend_->seriesAt(position); }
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

    ChartStyle style_;
    QRectF inside_;
    QMargins margins_;
    std::vector<Text> texts_;
    std::optional<ChartLegend> legend_;
};

} // namespace speedlab
