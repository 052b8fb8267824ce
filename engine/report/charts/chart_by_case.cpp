#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/charts/chart_kinds.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace speedlab {
namespace {

/// For a figure that goes with 1 / time.
void setInverseSpread(ChartPoint& point, const Result& row) {
    if (point.y && row.computeSeconds && row.computeQ1Seconds > 0 && row.computeQ3Seconds > 0) {
        point.low = *point.y * *row.computeSeconds / *row.computeQ3Seconds;
        point.high = *point.y * *row.computeSeconds / *row.computeQ1Seconds;
    }
}

ChartPoint pointOf(const Result& row, ChartKind kind, bool inBytes) {
    ChartPoint point{.hasFailed = hasFailed(row), .tip = describePoint(row)};
    if (kind == ChartKind::Error) {
        point.y = row.error;
    } else if (!row.isOk()) {
        point.y = kind == ChartKind::Time && !point.hasFailed ? row.predictedSeconds : std::nullopt;
        point.isEstimate = point.y.has_value();
    } else if (kind == ChartKind::Time) {
        point.y = row.computeSeconds;
        point.low = row.computeQ1Seconds;
        point.high = row.computeQ3Seconds;
    } else if (kind == ChartKind::SpeedupTotal) {
        point.y = row.speedupTotal;
    } else if (kind == ChartKind::Speedup && !row.speedup) {
        point.y = row.speedupEstimated;
        point.isEstimate = point.y.has_value();
    } else {
        point.y = kind == ChartKind::Speedup ? row.speedup : inBytes ? row.gbytesPerSecond : row.gflops;
        setInverseSpread(point, row);
    }
    return point;
}

void nameFigure(ChartModel& chart, ChartKind kind, bool inBytes) {
    if (kind == ChartKind::Time) {
        chart.title = "time";
        chart.y = {"Time of one run", true, ChartAxis::Unit::Seconds};
    } else if (kind == ChartKind::Rate) {
        chart.title = inBytes ? "memory traffic" : "arithmetic rate";
        chart.y = {inBytes ? "Memory traffic" : "Arithmetic rate", chart.form == ChartModel::Form::Curves,
                   inBytes ? ChartAxis::Unit::Bytes : ChartAxis::Unit::Flops};
        chart.absence = "These points have no rate.";
    } else if (kind == ChartKind::Error) {
        chart.title = "error of the answer";
        chart.y = {"Error found by the check"};
        chart.absence = "No answer that is shown has an error above zero.";
    } else {
        chart.title = kind == ChartKind::Speedup ? "speedup" : "speedup with transfers";
        chart.y = {"Speedup", true, ChartAxis::Unit::Times};
        chart.absence = "No point that is shown has a time of the baseline to compare with. Choose another "
                        "baseline, or see the times.";
    }
}

QString sizeLabel(const ResultGrid::Column& column) {
    const auto side = static_cast<std::uint64_t>(column.side);
    for (const auto& [unit, letter] : {std::pair{1U << 20, "Mi"}, {1'000'000, "M"}, {1U << 10, "Ki"}}) {
        if (side > 100'000 && side % unit == 0) {
            return QString("%1 %2").arg(side / unit).arg(letter);
        }
    }
    return QString::number(side);
}

void layOutCases(ChartModel& chart, const ChartSource& source) {
    const bool isSweep = source.grid.isSweep();
    chart.form = isSweep ? ChartModel::Form::Curves : ChartModel::Form::Bars;
    std::vector<double> places;
    for (const ResultGrid::Column& column : source.grid.columns) {
        places.push_back(isSweep ? column.side : static_cast<double>(places.size()));
        chart.x.namedTicks.push_back({places.back(), isSweep ? sizeLabel(column) : column.label});
    }
    chart.x.fit(places, 0.04, 0.04);
    if (const Algorithm* algorithm = findAlgorithm(source.results.front().algorithm);
        !source.grid.columns.front().size.empty()) {
        chart.x.title =
            algorithm == nullptr || !isSweep ? "Size" : QString::fromStdString(algorithm->sizeTitle);
    }
}

/// Their speedups are over their own first row, the serial one.
void addHistorical(ChartModel& chart, const ChartSource& source, const Published& published) {
    for (const Published::Row& row : std::span(published.rows).subspan(chart.isSpeedup() ? 1 : 0)) {
        const std::string key = "historical@" + row.label;
        const auto own = source.options.seriesNames.find(key);
        ChartSeries series{key,
                           QString::fromStdString(own == source.options.seriesNames.end()
                                                      ? "Historical: " + row.label
                                                      : own->second),
                           static_cast<int>(chart.series.size()), true, source.options.hidden.contains(key)};
        for (std::size_t column = 0; column < source.grid.columns.size(); ++column) {
            const ResultGrid::Column& ours = source.grid.columns[column];
            const auto index = static_cast<std::size_t>(
                std::ranges::find_if(published.sizes,
                                     [&ours](const std::string& size) { return ours.hasSize(size); }) -
                published.sizes.begin());
            const Figure seconds = index < row.seconds.size() ? row.seconds[index] : std::nullopt;
            const Figure reference =
                seconds && chart.isSpeedup() ? published.rows.front().seconds.at(index) : seconds;
            if (reference) {
                series.points.push_back(
                    {.x = chart.x.namedTicks[column].position,
                     .y = chart.isSpeedup() ? *reference / *seconds : *seconds,
                     .tip = QString::fromStdString(fmt::format("Published at {}: {}\n{}", ours.size,
                                                               formatSeconds(*seconds), published.author))});
            }
        }
        if (!series.points.empty()) {
            chart.series.push_back(series);
        }
    }
}

void markBreakEven(ChartModel& chart, const ChartSeries& series) {
    std::vector<ChartPoint> measured;
    std::ranges::copy_if(series.points, std::back_inserter(measured),
                         [](const ChartPoint& point) { return point.y > 0 && !point.isEstimate; });
    const auto slower =
        std::find_if(measured.rbegin(), measured.rend(), [](const ChartPoint& point) { return point.y < 1; });
    // A series that only wavers about 1× has not overtaken anything.
    if (slower == measured.rend() || slower == measured.rbegin() || measured.back().y < 1.1) {
        return;
    }
    const ChartPoint& faster = *std::prev(slower);
    // Where the straight line between the two, on logarithmic axes, meets 1×.
    const double share = std::log(*slower->y) / std::log(*slower->y / *faster.y);
    const double size = slower->x * std::pow(faster.x / slower->x, share);
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(size)) - 1));
    chart.breakEvens.push_back(
        {QString("break-even near %1").arg(std::round(size / unit) * unit, 0, 'f', 0), size, series.style});
}

void markCacheLimits(ChartModel& chart, const ChartSource& source) {
    const ResultGrid& grid = source.grid;
    const bool oneMachine = distinct(source.results, &Result::machine).size() == 1;
    // The machines, by column and device.
    std::map<std::size_t, std::map<std::string, QStringList>> outgrown;
    for (const ResultGrid::Line& line : grid.lines) {
        for (std::size_t column = 1; column < line.cells.size() && !line.series.isHidden; ++column) {
            const Result* row = line.cells[column];
            const Result* before = line.cells[column - 1];
            if (row != nullptr && before != nullptr && before->fitsCache == true && row->fitsCache == false) {
                outgrown[column][deviceLabelOf(*row)] << QString::fromStdString(row->machine);
            }
        }
    }
    for (auto& [column, devices] : outgrown) {
        QStringList owners;
        for (auto& [device, machines] : devices) {
            machines.removeDuplicates();
            const QString where =
                machines.size() > 2 ? QString("%1 machines").arg(machines.size()) : machines.join(" and ");
            owners << QString::fromStdString(device) + (oneMachine ? "" : " on " + where);
        }
        const bool fitsLabel = owners.size() <= 2;
        chart.cacheLimits.push_back({fitsLabel
                                         ? "beyond the cache of " + owners.join(" and ")
                                         : QString("beyond the caches of %1 devices").arg(owners.size()),
                                     std::sqrt(grid.columns[column - 1].side * grid.columns[column].side)});
        if (!fitsLabel) {
            chart.notes << QString("Beyond their caches from %1: %2.")
                               .arg(grid.columns[column].label, owners.join("; "));
        }
    }
}

void addTolerances(ChartModel& chart, const ResultGrid& grid) {
    std::map<std::string, std::map<double, double>> bounds;
    for (const ResultGrid::Line& line : grid.lines) {
        for (std::size_t column = 0; column < line.cells.size() && !line.series.isHidden; ++column) {
            if (const Result* row = line.cells[column];
                row != nullptr && chart.y.canShow(row->tolerance.value_or(0))) {
                double& bound = bounds[row->precision][grid.columns[column].side];
                bound = std::max(bound, *row->tolerance);
            }
        }
    }
    for (const auto& [precision, bySize] : bounds) {
        ChartGuide& guide =
            chart.guides.emplace_back(ChartGuide{"allowed in " + QString::fromStdString(precision), {}});
        for (const auto& [size, bound] : bySize) {
            guide.points.emplace_back(size, bound);
        }
    }
}

void annotateCurves(ChartModel& chart, const ChartSource& source) {
    if (source.options.kind == ChartKind::Error) {
        addTolerances(chart, source.grid);
        return;
    }
    markCacheLimits(chart, source);
    // Ratios to an earlier run have no series for a baseline, and so nothing to overtake.
    const bool hasRival = source.results.front().baseline.find('/') != std::string::npos;
    for (const ChartSeries& series : chart.series) {
        if (chart.isSpeedup() && hasRival && !series.isHidden && !series.isHistorical) {
            markBreakEven(chart, series);
        }
    }
}

void addPoints(ChartModel& chart, const ChartSource& source, bool inBytes) {
    const ChartKind kind = source.options.kind;
    for (std::size_t line = 0; line < source.grid.lines.size(); ++line) {
        for (std::size_t column = 0; column < source.grid.columns.size(); ++column) {
            if (const Result* row = source.grid.lines[line].cells[column]; row != nullptr) {
                ChartPoint& point = chart.series[line].points.emplace_back(pointOf(*row, kind, inBytes));
                point.x = chart.x.namedTicks[column].position;
                if (kind == ChartKind::Speedup &&
                    (row->baseline == row->series() || row->baseline == seriesKeyOf(*row))) {
                    point.low = point.high = std::nullopt;
                }
            }
        }
    }
}

} // namespace

void plotByCase(ChartModel& chart, const ChartSource& source) {
    const ChartKind kind = source.options.kind;
    const bool inBytes = isRatedInBytes(source.results);
    const bool isSwept = !source.grid.sweptName.isEmpty();
    (isSwept ? layOutSweptValues : layOutCases)(chart, source);
    nameFigure(chart, kind, inBytes);
    if (const Result& first = source.results.front(); isSwept) {
        chart.title +=
            QString::fromStdString(first.input.empty() ? " at " + first.size : " on " + first.input);
    }
    if (!source.grid.foldedCase.isEmpty()) {
        chart.title += " at " + source.grid.foldedCase;
        chart.x.title = "Compute units";
    }
    addPoints(chart, source, inBytes);
    const std::optional<Published>& published = source.options.published;
    const bool hasSerial =
        published && !published->rows.empty() && lowered(published->rows.front().label) == "serial";
    if ((published && kind == ChartKind::Time) || (hasSerial && chart.isSpeedup())) {
        addHistorical(chart, source, *published);
    }
    if (chart.form == ChartModel::Form::Curves && !isSwept) {
        annotateCurves(chart, source);
    }
    if (kind == ChartKind::Rate && !inBytes &&
        std::ranges::count(source.results, 0.0, &Result::gflops) != 0) {
        chart.notes << "An algorithm that only moves data has no arithmetic rate; the table has its traffic.";
    }
    if (kind == ChartKind::Error && std::ranges::count(source.results, 0.0, &Result::error) != 0) {
        chart.notes << "An exact answer has no error to draw.";
    }
}

} // namespace speedlab
