#pragma once

#include "core/array.h"
#include "ui/charts/chart_plot.h"

#include <QWidget>

namespace speedlab {

/// A list of numbers against their places. Of a long list, evenly spread ones are drawn.
class CurveView : public QWidget {
public:
    struct Axes {
        QString title;
        QString across;
        QString up;
        bool isLogarithmic;
        std::size_t firstPlace = 1;
    };

    CurveView(const Axes& axes, const Numbers& values);
    CurveView(const Axes& axes, const std::vector<double>& values);

    /// Draws an upright line at that place.
    void mark(double place, const QString& label);
    const ChartModel& chart() const { return chart_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    CurveView(const Axes& axes, std::size_t count, const std::function<double(std::size_t)>& valueAt);

    ChartModel chart_;
    ChartPlot plot_{false};
};

/// The residual at each step.
CurveView* makeResiduals(const Result& result);

} // namespace speedlab
