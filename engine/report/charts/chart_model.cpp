#include "report/charts/chart_kinds.h"
#include "report/charts/chart_of_profile.h"
#include "report/wording.h"

#include <QRegularExpression>

#include <algorithm>

namespace speedlab {
namespace {

/// Turns what the axis cannot show into gaps, and returns the values that remain.
std::vector<double> keepShowable(ChartSeries& series, const ChartAxis& axis) {
    std::vector<double> values;
    for (ChartPoint& point : series.points) {
        for (Figure* figure : {&point.y, &point.low, &point.high}) {
            if (point.y && *figure && axis.canShow(**figure)) {
                values.push_back(**figure);
            } else {
                figure->reset();
            }
        }
    }
    return values;
}

/// Whether it makes sense against a device's compute units.
bool showsScaling(ChartKind kind) {
    return kind == ChartKind::Speedup || kind == ChartKind::SpeedupTotal || kind == ChartKind::Time ||
           kind == ChartKind::Rate;
}

void fitVerticalAxis(ChartModel& chart) {
    std::vector<double> values;
    bool anyFailed = false;
    for (ChartSeries& series : chart.series) {
        std::ranges::copy(keepShowable(series, chart.y), std::back_inserter(values));
        if (chart.form == ChartModel::Form::Stacks && series.sum() > 0) {
            values.push_back(series.sum());
        }
        anyFailed |= std::ranges::any_of(series.points, &ChartPoint::hasFailed);
    }
    if (!values.empty()) {
        chart.absence.clear();
    }
    for (const ChartGuide& guide : chart.guides) {
        // A roof's slope may leave the chart at the bottom; its top may not.
        values.push_back(std::ranges::max(guide.points, {}, &QPointF::y).y());
    }
    values.push_back(chart.isSpeedup() ? 1 : 0);
    const bool bars = chart.form == ChartModel::Form::Bars;
    // Marks of failures stand at the foot, and figures above the bars.
    chart.y.fit(values,
                !chart.y.isLogarithmic ? 0
                : bars || anyFailed    ? 0.16
                                       : 0.07,
                bars                   ? 0.22
                : chart.guides.empty() ? 0.1
                                       : 0.16);
}

} // namespace

double ChartSeries::sum() const {
    double total = 0;
    for (const ChartPoint& point : points) {
        total += point.y.value_or(0);
    }
    return total;
}

QString withoutControls(QString text) {
    static const QRegularExpression controls(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\x{fffe}\x{ffff}])");
    return text.replace(controls, " ");
}

ChartModel makeChart(const std::vector<Result>& results, const ChartOptions& options) {
    ChartModel chart;
    chart.absence = "No point has finished.";
    if (results.empty()) {
        chart.title = withoutControls(QString::fromStdString(options.title));
        return chart;
    }
    if (isProfile(results)) {
        plotProfile(chart, results, options);
        fitVerticalAxis(chart);
        return chart;
    }
    ChartSource source(results, options);
    if (showsScaling(options.kind)) {
        source.grid.foldPartitions();
    }
    for (const ResultGrid::Line& line : source.grid.lines) {
        chart.series.push_back(line.series);
    }
    switch (options.kind) {
    case ChartKind::Phases:
        plotPhases(chart, source);
        break;
    case ChartKind::Convergence:
        plotConvergence(chart, source);
        break;
    case ChartKind::Roofline:
        plotRoofline(chart, source);
        break;
    case ChartKind::Speedup:
    case ChartKind::SpeedupTotal:
    case ChartKind::Time:
    case ChartKind::Rate:
    case ChartKind::Error:
        plotByCase(chart, source);
    }
    for (ChartSeries& series : chart.series) {
        if (series.isHidden) {
            series.points.clear();
        }
    }
    if (std::ranges::none_of(results, &Result::isOk)) {
        chart.absence = std::ranges::any_of(results, hasFailed) ? "No point has a right answer to show."
                                                                : "Every point was skipped or stopped.";
    } else if (std::ranges::all_of(chart.series, &ChartSeries::isHidden)) {
        chart.absence = "Every series is hidden. Click one in the legend to show it.";
    }
    if (chart.form == ChartModel::Form::Bars) {
        chart.x.isLogarithmic = false;
        chart.x.lower = -0.5;
        chart.x.upper = static_cast<double>(chart.x.namedTicks.size()) - 0.5;
    }
    fitVerticalAxis(chart);
    addCaptions(chart, source);
    return chart;
}

} // namespace speedlab
