#pragma once

#include "ui/charts/chart_style.h"

namespace speedlab {

/// The key to a chart's series, where each device is named once, or to the layers of its stacks.
class ChartLegend {
public:
    /// It starts at the top of `room`, and gets smaller type where it would pass the bottom.
    ChartLegend(const ChartModel& chart, const ChartStyle& style, QRectF room);

    double height() const { return entries_.empty() ? 0 : entries_.back().box.bottom() - room_.top(); }
    /// In the order of reading.
    QStringList texts() const;
    void paint(QPainter& painter) const;
    /// The series whose entry is there; null if there is none.
    const ChartSeries* seriesAt(QPointF position) const;

private:
    /// With neither a series nor a layer, it is a heading.
    struct Entry {
        QString text;
        const ChartSeries* series = nullptr;
        int layer = -1;
        QRectF box{};

        bool hasSample() const { return series != nullptr || layer >= 0; }
    };
    /// Its entries stay on one line if they can.
    using Group = std::vector<Entry>;

    static std::vector<Group> groupsOf(const ChartModel& chart);
    QFont fontOf(const Entry& entry) const;
    double widthOf(const Entry& entry) const;
    void layOut(const std::vector<Group>& groups);
    /// Counts the series that do not fit in place of naming them.
    void cut();

    ChartStyle style_;
    QRectF room_;
    int fontPixels_ = 14;
    std::vector<Entry> entries_;
};

} // namespace speedlab
