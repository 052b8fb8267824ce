#include "core/base/text.h"
#include "report/charts/chart_kinds.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

const QString separator = "  |  ";

bool isTooSlow(const Result* row) {
    return row != nullptr && row->status == Status::Skipped && row->predictedSeconds;
}

/// Most sweeps end so for some series, so these share one line.
QStringList slownessOf(const ResultGrid& grid) {
    QStringList parts;
    for (const ResultGrid::Line& line : grid.lines) {
        if (const auto first = std::ranges::find_if(line.cells, isTooSlow);
            first != line.cells.end() && !line.series.isHidden) {
            // Among files or algorithms, those that follow may well have run.
            const auto others = grid.isSweep() ? 0 : std::ranges::count_if(line.cells, isTooSlow) - 1;
            parts
                << line.series.label + (grid.isSweep() ? " from " : " at ") +
                       grid.columns[static_cast<std::size_t>(first - line.cells.begin())].label.simplified() +
                       (others > 0 ? QString(" and %1 more").arg(others) : "");
        }
    }
    return parts.empty() ? parts : QStringList("Skipped as too slow: " + parts.join("; ") + ".");
}

QString baselineOf(const ChartSource& source) {
    const std::string& baseline = source.results.front().baseline;
    std::set<std::string> keys;
    for (const Result& row : source.results) {
        if (row.series() == baseline || seriesKeyOf(row) == baseline) {
            keys.insert(seriesKeyOf(row));
        }
    }
    if (keys.size() == 1) {
        return seriesLabels(source.results, source.options.seriesNames).at(*keys.begin());
    }
    return QString::fromStdString((keys.empty() ? "" : "each machine's own ") + baseline);
}

QString subtitleOf(const ChartModel& chart, const ChartSource& source) {
    const ChartKind kind = source.options.kind;
    QStringList parts{
        QString::fromStdString("Precision " + joined(distinct(source.results, &Result::precision)))};
    if (chart.isSpeedup()) {
        parts << "Baseline: " + baselineOf(source);
    }
    if (kind == ChartKind::SpeedupTotal) {
        parts << "Upload and download included";
    } else if (kind != ChartKind::Phases && kind != ChartKind::Error && kind != ChartKind::Convergence) {
        parts << "Transfers not included";
    }
    return parts.join(separator);
}

/// "256 and 2 more: crashed (signal 11)", for each status but ok that the series has, with its first reason.
std::map<Status, QString> gapsOf(const ResultGrid& grid, const ResultGrid::Line& line) {
    std::map<Status, std::vector<std::size_t>> columns;
    for (std::size_t column = 0; column < line.cells.size() && !line.series.isHidden; ++column) {
        if (const Result* row = line.cells[column]; row != nullptr && !row->isOk() && !isTooSlow(row)) {
            columns[row->status].push_back(column);
        }
    }
    std::map<Status, QString> gaps;
    for (const auto& [status, places] : columns) {
        const std::string& message = line.cells[places.front()]->message;
        gaps[status] =
            grid.columns[places.front()].label +
            (places.size() > 1 ? QString(" and %1 more").arg(places.size() - 1) : "") +
            QString::fromStdString(": " + toText(status) + (message.empty() ? "" : " (" + message + ")"));
    }
    return gaps;
}

/// Failures first, and only they with the mark. Series with the same reason share a line.
QStringList reasonsOf(const ResultGrid& grid) {
    constexpr int mostLines = 3;
    std::map<std::pair<bool, QString>, QStringList> seriesByReason;
    for (const ResultGrid::Line& line : grid.lines) {
        for (const auto& [status, reason] : gapsOf(grid, line)) {
            seriesByReason[{status == Status::Skipped || status == Status::Cancelled, reason}]
                << line.series.label;
        }
    }
    QStringList reasons;
    for (const auto& [gap, labels] : seriesByReason) {
        const auto& [isHarmless, reason] = gap;
        reasons << (isHarmless ? "" : "✕ ") +
                       (labels.size() > 2 ? QString("%1 series").arg(labels.size()) : labels.join(" and ")) +
                       " at " + reason.simplified();
    }
    if (reasons.size() > mostLines) {
        return reasons.first(mostLines - 1)
               << QString("%1 more reasons are in the table").arg(reasons.size() - mostLines + 1);
    }
    return reasons;
}

QString provenanceOf(const std::vector<Result>& results) {
    std::map<std::string, std::set<std::string>> devices;
    for (const Result& row : results) {
        devices[row.machine].insert(
            row.device + " is " + (row.ranOnHost() ? plainHardwareName(row.deviceName) : deviceLabelOf(row)));
    }
    std::vector<std::string> machines;
    machines.reserve(devices.size());
    for (const auto& [machine, names] : devices) {
        machines.push_back("On " + machine + ", " + joined({names.begin(), names.end()}, "; ") + ".");
    }
    return QString::fromStdString(joined(machines, " "));
}

} // namespace

void addCaptions(ChartModel& chart, const ChartSource& source) {
    const std::vector<std::string> algorithms = distinct(source.results, &Result::algorithm);
    const QString subject = algorithms.size() == 1 ? algorithmTitle(algorithms.front())
                                                   : QString("%1 algorithms").arg(algorithms.size());
    chart.title = source.options.title.empty()
                      ? subject + ": " + chart.title
                      : withoutControls(QString::fromStdString(source.options.title));
    chart.subtitle = (source.options.title.empty() ? "" : subject + separator) + subtitleOf(chart, source);
    chart.provenance = provenanceOf(source.results);
    if (!chart.absence.isEmpty()) {
        chart.notes.clear();
    }
    QStringList slowness = slownessOf(source.grid);
    if (std::ranges::any_of(chart.series, [](const ChartSeries& series) {
            return std::ranges::any_of(series.points, &ChartPoint::isEstimate);
        })) {
        slowness << "Dashed: estimated from the last measured rate.";
    }
    if (!slowness.empty()) {
        chart.notes << slowness.join(' ');
    }
    if (std::ranges::any_of(chart.series, [](const ChartSeries& series) {
            return series.isHistorical && !series.isHidden;
        })) {
        const Published& published = *source.options.published;
        chart.notes << QString::fromStdString(
            fmt::format("Grey and dotted: historical figures{}, by {}, on {}. {}",
                        chart.isSpeedup() ? " over their own " + published.rows.front().label : "",
                        published.author, published.hardware, published.note));
    }
    chart.notes << reasonsOf(source.grid);
}

} // namespace speedlab
