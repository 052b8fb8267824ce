#include "core/base/lists.h"
#include "core/base/text.h"
#include "explanation/explanation.h"
#include "problem/catalogue.h"
#include "report/charts/chart_kinds.h"
#include "report/limit.h"
#include "report/wording.h"

#include <algorithm>
#include <cmath>

// The charts that say why a point is as fast as it is.
namespace speedlab {
namespace {

struct Roof {
    QString device;
    double gflops = 0;
    double gbytesPerSecond = 0;

    double ridge() const { return gflops / gbytesPerSecond; }
};

void addRoofs(ChartModel& chart, const std::map<std::string, Roof>& roofs) {
    for (const auto& [key, roof] : roofs) {
        chart.guides.push_back({QString("%1: %2, %3")
                                    .arg(roof.device, chart.y.textOf(roof.gflops),
                                         QString::fromStdString(formatRate(roof.gbytesPerSecond, "B/s"))),
                                {{chart.x.lower, chart.x.lower * roof.gbytesPerSecond},
                                 {roof.ridge(), roof.gflops},
                                 {chart.x.upper, roof.gflops}}});
    }
    if (roofs.size() > 1) {
        // Roofs that lie close together leave no room for all their labels.
        sortDescendingBy(chart.guides, [](const ChartGuide& guide) { return guide.points.back().y(); });
        QStringList labels;
        std::ranges::transform(chart.guides, std::back_inserter(labels), &ChartGuide::label);
        chart.notes << "Roofs, from the top. " + labels.join("; ") + ".";
    }
    chart.notes << (roofs.empty() ? "There is no roof, because the devices' peaks had not been measured."
                                  : "Under a roof's slope memory sets the limit, and under its flat part "
                                    "arithmetic does. Data that fits in a cache can rise above the slope.");
}

/// A logarithmic axis has no zero, so it gets a place of its own, well below the least residual.
void placeZeros(ChartModel& chart) {
    std::vector<double> decades;
    std::map<double, QStringList> labelsByStep;
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            if (chart.y.canShow(*point.y)) {
                decades.push_back(std::log10(*point.y));
            }
        }
        if (const auto zero = std::ranges::find(series.points, 0.0, &ChartPoint::y);
            zero != series.points.end()) {
            labelsByStep[zero->x] << series.label;
        }
    }
    if (labelsByStep.empty()) {
        return;
    }
    const auto [least, most] =
        decades.empty() ? std::ranges::min_max_result{0.0, 0.0} : std::ranges::minmax(decades);
    constexpr double lowestShown = -99.9;
    chart.y.placeOfZero = std::pow(10, std::max(least - std::max(1.0, (most - least) / 5), lowestShown));
    for (ChartSeries& series : chart.series) {
        for (ChartPoint& point : series.points) {
            point.y = point.y == 0.0 ? chart.y.placeOfZero : point.y;
        }
    }
    QStringList arrivals;
    for (const auto& [step, labels] : labelsByStep) {
        arrivals << QString("step %1 (%2)")
                        .arg(step, 0, 'f', 0)
                        .arg(labels.size() > 2 ? QString("%1 series").arg(labels.size())
                                               : labels.join(" and "));
    }
    chart.notes << "The residual reached 0 at " + arrivals.join(", ") + ". Zero is drawn below the scale.";
}

void addResiduals(ChartSeries& series, const Result& row) {
    // More steps than pixels only slow the drawing down.
    constexpr std::size_t mostPoints = 2000;
    const std::vector<double>& history = row.history;
    const std::size_t stride = history.size() / mostPoints + 1;
    const auto firstZero = static_cast<std::size_t>(std::ranges::find(history, 0.0) - history.begin());
    for (std::size_t index = 0; index < history.size(); ++index) {
        if (index % stride == 0 || index == firstZero || index + 1 == history.size()) {
            const std::size_t step = firstStepOf(row) + index;
            series.points.push_back(
                {.x = static_cast<double>(step),
                 .y = history[index],
                 .tip = QString("Step %1: residual %2").arg(step).arg(history[index], 0, 'g', 3)});
        }
    }
}

} // namespace

std::size_t firstStepOf(const Result& row) {
    const Algorithm* algorithm = findAlgorithm(row.algorithm);
    return algorithm == nullptr ? 1 : algorithm->firstRecordedStep;
}

void plotConvergence(ChartModel& chart, const ChartSource& source) {
    chart.x = {"Step", false};
    chart.y = {"Relative residual"};
    chart.absence = "Only an iterative algorithm, such as jacobi or cg, has a residual at each step.";
    std::vector<double> steps{0, 10};
    const std::size_t column = source.grid.focusColumn(source.options);
    chart.title = "convergence " + source.grid.whereOf(column);
    for (std::size_t line = 0; line < source.grid.lines.size(); ++line) {
        ChartSeries& series = chart.series[line];
        if (const Result* row = source.grid.lines[line].cells[column];
            row != nullptr && !series.isHidden && !row->history.empty()) {
            addResiduals(series, *row);
            steps.push_back(series.points.back().x);
        }
    }
    chart.x.fit(steps, 0.02, 0.03);
    placeZeros(chart);
}

void plotRoofline(ChartModel& chart, const ChartSource& source) {
    chart.form = ChartModel::Form::Dots;
    chart.title = "roofline";
    chart.x = {"Arithmetic intensity (operations for each byte)"};
    chart.y = {"Arithmetic rate", true, ChartAxis::Unit::Flops};
    chart.absence =
        "No arithmetic is counted for the points shown, so they have no place on a roofline. See their rate.";
    std::map<std::string, Roof> roofs;
    std::vector<double> intensities;
    std::set<QString> notes;
    for (std::size_t line = 0; line < source.grid.lines.size(); ++line) {
        ChartSeries& series = chart.series[line];
        for (const Result* row : source.grid.lines[line].cells) {
            if (row == nullptr || series.isHidden || !row->isOk() ||
                !(row->gflops > 0 && row->gbytesPerSecond > 0)) {
                continue;
            }
            const bool isCounted = row->values.contains(countedIntensityKey);
            intensities.push_back(isCounted ? numberOf(row->values, countedIntensityKey)
                                            : *row->gflops / *row->gbytesPerSecond);
            if (isCounted) {
                notes.insert("OpenCL kernels stand at the bytes that they ask of global memory, as counted "
                             "in Oclgrind.");
            } else if (row->parameters.contains(countingGapKey)) {
                notes.insert(series.label + ": " +
                             QString::fromStdString(textOf(row->parameters, countingGapKey)));
            }
            if (tensorCoreUseOf(*row) == TensorCoreUse::Certain) {
                notes.insert(
                    "The roof is measured without tensor cores, so a kernel that uses them can pass it.");
            }
            series.points.push_back({.x = intensities.back(), .y = row->gflops, .tip = describePoint(*row)});
            if (row->peakGflops > 0 && row->peakGbytesPerSecond > 0) {
                const Roof& roof = roofs[row->machine + row->device + row->precision] = {
                    QString::fromStdString(deviceLabelOf(*row)), *row->peakGflops, *row->peakGbytesPerSecond};
                intensities.insert(intensities.end(), {roof.ridge() / 4, roof.ridge() * 4});
            }
        }
    }
    chart.x.fit(intensities, 0.08, 0.08);
    addRoofs(chart, roofs);
    std::ranges::copy(notes, std::back_inserter(chart.notes));
}

} // namespace speedlab
