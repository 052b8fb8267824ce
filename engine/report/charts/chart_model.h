#pragma once

#include "core/result.h"
#include "report/charts/chart_axis.h"
#include "report/charts/chart_options.h"

#include <QPointF>
#include <QStringList>

namespace speedlab {

struct ChartPoint {
    /// For bars, the number of the category; for stacks, that of the layer.
    double x = 0;
    /// Empty for a gap.
    Figure y{};
    /// The quartiles.
    Figure low{};
    Figure high{};
    bool isEstimate = false;
    /// A gap with a mark.
    bool hasFailed = false;
    /// Its figures, for hovering.
    QString tip{};
};

struct ChartSeries {
    /// For ChartOptions::hidden and seriesNames.
    std::string key;
    QString label;
    /// Picks the colour and the marker: see series_style.h.
    int style = 0;
    bool isHistorical = false;
    /// It then has no points.
    bool isHidden = false;
    std::vector<ChartPoint> points{};
    /// Written after its stack, one after another, as many as there is room for.
    QStringList remarks{};

    /// The length of its stack.
    double sum() const;
};

/// A line to judge the series by, such as a roof.
struct ChartGuide {
    QString label;
    std::vector<QPointF> points;
};

struct ChartMark {
    QString label;
    double x = 0;
    int style = 0;
};

/// All that a chart shows, in the data's own coordinates.
struct ChartModel {
    /// Stacks lie on their sides, one for each series, so their `y` runs across.
    enum class Form { Curves, Bars, Dots, Stacks };

    QString title;
    QString subtitle;
    /// Reasons for gaps, and what the line styles mean.
    QStringList notes;
    /// The machines and devices in full, for a chart that leaves the window.
    QString provenance;
    /// Why there is nothing to draw; empty if there is something.
    QString absence;

    Form form = Form::Curves;
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
    /// What stacks are made of.
    QStringList layers;
    std::vector<ChartGuide> guides;
    /// Where a series overtakes the baseline for good.
    std::vector<ChartMark> breakEvens;
    /// Where the data outgrows a device's cache.
    std::vector<ChartMark> cacheLimits;

    /// A speedup chart has the 1× line, and its bars start there.
    bool isSpeedup() const { return y.unit == ChartAxis::Unit::Times; }
};

/// The step that the row's history begins with. Only the solvers record the residual of their start.
std::size_t firstStepOf(const Result& row);

/// With a blank for each character that XML forbids or that no font draws, such as an escape code.
QString withoutControls(QString text);

ChartModel makeChart(const std::vector<Result>& results, const ChartOptions& options);

} // namespace speedlab
