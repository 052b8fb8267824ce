#include "ui/answers/curve_view.h"

#include "ui/widgets/controls.h"

#include <QEvent>

namespace speedlab {
namespace {

constexpr std::size_t mostPoints = 1000;

} // namespace

CurveView::CurveView(const Axes& axes, const Numbers& values)
    : CurveView(axes, values.size(), [&values](std::size_t index) { return values.at(index); }) {}

CurveView::CurveView(const Axes& axes, const std::vector<double>& values)
    : CurveView(axes, values.size(), [&values](std::size_t index) { return values[index]; }) {}

CurveView::CurveView(const Axes& axes, std::size_t count, const std::function<double(std::size_t)>& valueAt) {
    chart_.title = axes.title;
    chart_.x = {axes.across, false};
    chart_.y = {axes.up, axes.isLogarithmic};
    std::vector<ChartPoint>& points = chart_.series.emplace_back(ChartSeries{"curve", axes.up}).points;
    std::vector<double> shown;
    const std::size_t drawn = std::min(count, mostPoints);
    for (std::size_t step = 0; step < drawn; ++step) {
        const std::size_t index = step * (count - 1) / std::max<std::size_t>(drawn - 1, 1);
        points.push_back({static_cast<double>(index + axes.firstPlace)});
        if (const double value = valueAt(index); chart_.y.canShow(value)) {
            points.back().y = value;
            shown.push_back(value);
        }
    }
    if (drawn < count) {
        chart_.subtitle = QString("%1 of %2, evenly spread").arg(drawn).arg(count);
    }
    if (shown.empty()) {
        chart_.absence = "All are zero, which a logarithmic axis cannot show.";
    } else if (shown.size() < drawn) {
        chart_.notes << "Zeros are left out.";
    }
    chart_.x.fit({0, static_cast<double>(count)}, 0.02, 0.03);
    // Without zero, the rounding noise on a constant answer would fill the chart.
    if (!axes.isLogarithmic) {
        shown.push_back(0);
    }
    chart_.y.fit(shown, 0.05, 0.05);

    setObjectName("curve");
    setAccessibleName(axes.title);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(makeColumn({plot_.widget()}));
    plot_.widget()->setFocusPolicy(Qt::NoFocus);
    // With no way back to the whole, it must not zoom or pan.
    plot_.widget()->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_.show(chart_, Theme::current());
}

void CurveView::mark(double place, const QString& label) {
    chart_.guides = {{label, {{place, chart_.y.lower}, {place, chart_.y.upper}}}};
    plot_.show(chart_, Theme::current());
}

void CurveView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        plot_.show(chart_, Theme::current());
    }
}

CurveView* makeResiduals(const Result& result) {
    return new CurveView({"Convergence", "Step", "Residual", true, firstStepOf(result)}, result.history);
}

} // namespace speedlab
