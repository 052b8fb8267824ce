#pragma once

#include "ui/charts/chart_frame.h"
#include "ui/charts/chart_overlay.h"

#include <memory>

namespace speedlab {

/// Draws a ChartModel with QCustomPlot, in a widget or on any paint device.
class ChartPlot {
public:
    explicit ChartPlot(bool isExport);
    ~ChartPlot();

    /// It drags and zooms by itself, and stays this object's own.
    QWidget* widget() const;
    /// Keeps the user's zoom while the axes mean the same.
    void show(ChartModel chart, const Theme& theme);
    void paint(QPaintDevice& device, QSize size);

    /// Below 1 to come closer.
    void zoom(double factor);
    void resetZoom();
    bool isZoomed() const;

    const ChartModel& chart() const;
    ChartFrame frame() const;
    ChartOverlay overlay() const;
    /// The series that is named there; null if there is none.
    const ChartSeries* seriesAt(QPointF position) const;
    /// The figures of what is drawn there; empty if nothing is.
    QString tipAt(QPointF position) const;

private:
    class Plot;

    std::unique_ptr<Plot> plot_;
};

} // namespace speedlab
