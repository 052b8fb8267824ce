#include "report/charts/chart_of_profile.h"

#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/charts/series_style.h"
#include "report/profile_tables.h"

#include <algorithm>
#include <bit>

namespace speedlab {
namespace {

QString bytesText(std::uint64_t bytes) {
    return QString::fromStdString(formatBytes(static_cast<double>(bytes)));
}

void nameProfileAxes(ChartModel& chart, ProfileChart kind) {
    constexpr std::array subtitles{"Every compute unit reads the same data, again and again",
                                   "One read at a time, each at the address that the last one gave",
                                   "Only the four bytes that each read uses are counted",
                                   "From the call until the data has arrived",
                                   "A multiply-add counts as two operations"};
    constexpr std::array across{"Working set", "Working set", "Stride", "Size", ""};
    chart.subtitle = subtitles.at(static_cast<std::size_t>(kind));
    chart.x.title = across.at(static_cast<std::size_t>(kind));
    if (kind == ProfileChart::Latency) {
        chart.y = {"Time of one read", true, ChartAxis::Unit::Seconds};
    } else {
        chart.y = {"Bandwidth", true, ChartAxis::Unit::Bytes};
    }
}

ChartPoint profilePointOf(const Result& row, double x, const QString& place) {
    ChartPoint point{.x = x,
                     .y = profileFigureOf(row),
                     .hasFailed = !row.isOk(),
                     .tip = place + QString::fromStdString(": " + profileTextOf(row))};
    if (point.y && row.computeSeconds > 0 && row.computeQ1Seconds > 0 && row.computeQ3Seconds > 0) {
        const double quick = *row.computeQ1Seconds / *row.computeSeconds;
        const double slow = *row.computeQ3Seconds / *row.computeSeconds;
        const bool isTime = row.values.contains("latency_s");
        point.low = isTime ? *point.y * quick : *point.y / slow;
        point.high = isTime ? *point.y * slow : *point.y / quick;
    }
    return point;
}

bool isDrawnInProfile(const Result& row) {
    return row.status != Status::Skipped && row.status != Status::Cancelled;
}

void plotProfileCurves(ChartModel& chart, ProfileChart kind, const std::vector<ProfileSeries>& all) {
    std::set<std::uint64_t> sizes;
    for (std::size_t index = 0; index < all.size(); ++index) {
        for (const Result& row : all[index].rows) {
            if (const std::uint64_t bytes = bytesAlong(kind, row); bytes > 0 && isDrawnInProfile(row)) {
                sizes.insert(bytes);
                chart.series[index].points.push_back(
                    profilePointOf(row, static_cast<double>(bytes), bytesText(bytes)));
            }
        }
    }
    for (const std::uint64_t bytes : sizes) {
        if (std::has_single_bit(bytes)) {
            chart.x.namedTicks.push_back({static_cast<double>(bytes), bytesText(bytes)});
        }
    }
    chart.x.fit({sizes.begin(), sizes.end()}, 0.04, 0.04);
}

void plotProfileBars(ChartModel& chart, const std::vector<ProfileSeries>& all) {
    double highest = 0;
    for (const ProfileSeries& series : all) {
        for (const Result& row : series.rows) {
            highest = std::max(highest, profileFigureOf(row).value_or(0));
        }
    }
    const bool inTrillions = highest >= 1000;
    chart.y = {inTrillions ? "TFLOP/s or TOP/s" : "GFLOP/s or GOP/s", false};
    for (const Algorithm& probe : probes()) {
        const Tick tick{static_cast<double>(chart.x.namedTicks.size()), QString::fromStdString(probe.title)};
        bool isShown = false;
        for (std::size_t index = 0; index < all.size(); ++index) {
            const auto row = std::ranges::find(all[index].rows, probe.id, &Result::algorithm);
            if (row != all[index].rows.end() && isDrawnInProfile(*row)) {
                chart.series[index].points.push_back(profilePointOf(*row, tick.position, tick.label));
                isShown = true;
            }
        }
        if (isShown) {
            chart.x.namedTicks.push_back(tick);
        }
    }
    for (ChartSeries& series : chart.series) {
        for (ChartPoint& point : series.points) {
            for (Figure* figure : {&point.y, &point.low, &point.high}) {
                *figure = *figure && inTrillions ? **figure / 1000 : *figure;
            }
        }
    }
    chart.form = ChartModel::Form::Bars;
    chart.x.isLogarithmic = false;
    chart.x.lower = -0.5;
    chart.x.upper = static_cast<double>(std::max<std::size_t>(chart.x.namedTicks.size(), 1)) - 0.5;
}

/// Among several devices only the last levels are marked, which leaves room for their names.
void markMemoryLevels(ChartModel& chart, const std::vector<DeviceProfile>& profiles) {
    for (const DeviceProfile& profile : profiles) {
        const std::vector<MemoryLevel> levels = memoryLevelsOf(profile.rows);
        const QString whose = profiles.size() > 1 ? QString::fromStdString(profile.label + ": ") : "";
        for (const MemoryLevel& level : levels) {
            if (level.bytes != 0 && (whose.isEmpty() || level.bytes == lastLevelBytes(levels))) {
                chart.cacheLimits.push_back({whose + QString::fromStdString("beyond " + level.name + " (") +
                                                 bytesText(level.bytes) + ")",
                                             static_cast<double>(level.bytes)});
            }
        }
    }
}

} // namespace

std::optional<ProfileChart> profileChartFor(const std::vector<Result>& results, ChartKind kind) {
    if (kind == ChartKind::Time && !rowsOfChart(ProfileChart::Latency, results).empty()) {
        return ProfileChart::Latency;
    }
    for (const Result& row : results) {
        for (const auto& [chart, name] : profileCharts.rows) {
            if (!rowsOfChart(chart, {row}).empty()) {
                return chart;
            }
        }
    }
    return std::nullopt;
}

void plotProfile(ChartModel& chart, const std::vector<Result>& results, const ChartOptions& options) {
    const std::optional<ProfileChart> kind = profileChartFor(results, options.kind);
    if (!kind) {
        chart.absence = "This is a single figure, which the table has.";
        return;
    }
    chart.title =
        withoutControls(QString::fromStdString(options.title.empty() ? titleOf(*kind) : options.title));
    nameProfileAxes(chart, *kind);
    const std::vector<ProfileSeries> all = profileSeriesOf(*kind, results);
    std::vector<const Result*> firstRows(all.size());
    std::ranges::transform(all, firstRows.begin(), [](const ProfileSeries& one) { return one.rows.data(); });
    const std::vector<int> styles = seriesStylesOf(firstRows);
    QStringList origins;
    for (const ProfileSeries& series : all) {
        const auto own = options.seriesNames.find(series.key);
        chart.series.push_back(
            {.key = series.key,
             .label = QString::fromStdString(own == options.seriesNames.end() ? series.label : own->second),
             .style = styles[chart.series.size()],
             .isHidden = options.hidden.contains(series.key)});
        const Result& row = series.rows.front();
        origins << QString::fromStdString("On " + row.machine + ", " + row.device + " is " +
                                          plainHardwareName(row.deviceName) + ".");
    }
    origins.removeDuplicates();
    chart.provenance = origins.join(' ');
    if (kind == ProfileChart::Arithmetic) {
        plotProfileBars(chart, all);
    } else {
        plotProfileCurves(chart, *kind, all);
    }
    if (kind == ProfileChart::Bandwidth || kind == ProfileChart::Latency) {
        markMemoryLevels(chart, profilesOf(results));
    }
    for (ChartSeries& series : chart.series) {
        if (series.isHidden) {
            series.points.clear();
        }
    }
    for (const std::string& gap : profileGapsOf(rowsOfChart(*kind, results))) {
        chart.notes << QString::fromStdString(gap);
    }
}

std::vector<ReportSection> profileSections(const std::vector<Result>& results, const ChartOptions& options) {
    std::vector<ReportSection> sections;
    for (const auto& [chart, name] : profileCharts.rows) {
        if (std::vector<Result> rows = rowsToDraw(chart, results); !rows.empty()) {
            sections.push_back({std::move(rows), options});
        }
    }
    return sections;
}

} // namespace speedlab
