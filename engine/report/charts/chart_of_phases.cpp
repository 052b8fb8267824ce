#include "core/base/text.h"
#include "report/charts/chart_kinds.h"
#include "report/wording.h"

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

constexpr std::array<std::pair<const char*, Figure Result::*>, 3> stackedPhases{
    {{"Upload", &Result::uploadSeconds},
     {"Compute", &Result::computeSeconds},
     {"Download", &Result::downloadSeconds}}};

/// A series builds its program at its first point, and reuses it afterwards.
double buildSecondsOf(const Result& row, const ResultGrid::Line& line) {
    double seconds = 0;
    for (const Result* other : line.cells) {
        if (other != nullptr && other->algorithm == row.algorithm) {
            seconds = std::max(seconds, other->buildSeconds.value_or(0));
        }
    }
    return seconds;
}

/// "build 1.20 s, set-up 3.00 ms"
QString onceOnlyText(double buildSeconds, double setupSeconds, const QString& bound = {}) {
    QStringList parts;
    for (const auto& [name, seconds] : {std::pair{"build ", buildSeconds}, {"set-up ", setupSeconds}}) {
        if (seconds > 0) {
            parts << name + bound + QString::fromStdString(formatSeconds(seconds));
        }
    }
    return parts.join(", ");
}

void stackPhases(ChartSeries& series, const Result& row, const QString& onceOnly) {
    double total = 0;
    QStringList parts;
    for (std::size_t phase = 0; phase < stackedPhases.size(); ++phase) {
        const auto& [name, field] = stackedPhases.at(phase);
        if (const Figure seconds = row.*field; seconds > 0) {
            series.points.push_back(
                {.x = static_cast<double>(phase), .y = seconds, .tip = describePoint(row)});
            total += *seconds;
            parts << QString::fromStdString(lowered(name) + " " + formatSeconds(*seconds));
        }
    }
    series.remarks << QString::fromStdString(formatSeconds(total));
    if (parts.size() > 1) {
        series.remarks << " = " + parts.join(" + ");
    }
    if (!onceOnly.isEmpty()) {
        series.remarks << "; once: " + onceOnly;
    }
}

} // namespace

void plotPhases(ChartModel& chart, const ChartSource& source) {
    const std::size_t column = source.grid.focusColumn(source.options);
    chart.form = ChartModel::Form::Stacks;
    chart.title = "where the time goes " + source.grid.whereOf(column);
    chart.y = {"Time of one run", false, ChartAxis::Unit::Seconds};
    chart.absence = "No series that is shown finished this case.";
    for (const auto& [name, field] : stackedPhases) {
        chart.layers << name;
    }
    chart.series.clear();
    double longestBuild = 0;
    double longestSetup = 0;
    for (const ResultGrid::Line& line : source.grid.lines) {
        const Result* row = line.cells[column];
        if (line.series.isHidden) {
            chart.series.push_back(line.series);
        } else if (row != nullptr && row->isOk()) {
            const double build = buildSecondsOf(*row, line);
            const double setup = row->setupSeconds.value_or(0);
            stackPhases(chart.series.emplace_back(line.series), *row, onceOnlyText(build, setup));
            longestBuild = std::max(longestBuild, build);
            longestSetup = std::max(longestSetup, setup);
        } else if (row != nullptr) {
            chart.series.emplace_back(line.series).remarks
                << QString::fromStdString((hasFailed(*row) ? "✕ " : "") + toText(row->status));
        }
    }
    if (const QString once = onceOnlyText(longestBuild, longestSetup, "up to "); !once.isEmpty()) {
        chart.notes << "Done once, and so not in the bars: " + once + ".";
    }
}

} // namespace speedlab
