#include "report/profile_tables.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

/// The row's number, which is new if no row has that label.
std::size_t rowLabelled(TextTable& table, const std::string& label) {
    const auto found =
        std::ranges::find(table.rows, label, [](const std::vector<std::string>& row) { return row.front(); });
    if (found != table.rows.end()) {
        return static_cast<std::size_t>(found - table.rows.begin());
    }
    table.rows.emplace_back(table.headings.size()).front() = label;
    return table.rows.size() - 1;
}

void putPoint(TextTable& table, const std::string& label, std::size_t column, const Result& row) {
    const std::size_t place = rowLabelled(table, label);
    table.rows[place][column] = (hasFailed(row) ? "✕ " : "") + profileTextOf(row);
    if (hasFailed(row)) {
        table.faults.insert({place, column});
    }
}

std::string levelText(const MemoryLevel& level) {
    std::vector<std::string> parts;
    if (level.bytes != 0) {
        parts.push_back(formatBytes(static_cast<double>(level.bytes)));
    }
    if (level.latencySeconds) {
        parts.push_back(formatSeconds(*level.latencySeconds));
    }
    if (level.gbytesPerSecond) {
        parts.push_back(formatRate(*level.gbytesPerSecond, "B/s"));
    }
    return joined(parts, " · ");
}

/// The first that went wrong, or else the largest that is ok. Null if there is neither.
const Result* tellingRowOf(const std::vector<Result>& rows, const std::string& probe) {
    const Result* telling = nullptr;
    for (const Result& row : rows) {
        if (row.algorithm == probe && hasFailed(row)) {
            return &row;
        }
        if (row.algorithm == probe && row.isOk() &&
            (telling == nullptr ||
             bytesAlong(ProfileChart::Transfers, row) > bytesAlong(ProfileChart::Transfers, *telling))) {
            telling = &row;
        }
    }
    return telling;
}

} // namespace

TextTable profileTable(const std::vector<Result>& results) {
    const std::vector<DeviceProfile> profiles = profilesOf(results);
    TextTable table{"A level has the largest working set that it held, its latency and its read bandwidth. "
                    "A multiply-add counts as two operations.",
                    {"measure"},
                    {}};
    std::ranges::transform(profiles, std::back_inserter(table.headings), &DeviceProfile::label);
    for (std::size_t index = 0; index < profiles.size(); ++index) {
        for (const MemoryLevel& level : memoryLevelsOf(profiles[index].rows)) {
            const std::size_t place = rowLabelled(table, level.name);
            table.rows[place][index + 1] = levelText(level);
        }
    }
    sortBy(table.rows, std::identity{});
    for (const Algorithm& probe : probes()) {
        const bool isCurve =
            probe.id == "profile-read" || probe.id == "profile-latency" || probe.id == "profile-stride";
        for (std::size_t index = 0; index < profiles.size(); ++index) {
            const Result* row = tellingRowOf(profiles[index].rows, probe.id);
            if (row != nullptr && (!isCurve || hasFailed(*row))) {
                putPoint(table, probe.title, index + 1, *row);
            }
        }
    }
    return table;
}

std::string titleOf(ProfileChart chart) {
    constexpr std::array titles{"Read bandwidth against the working set", "Latency against the working set",
                                "Bandwidth against the stride", "Transfers against their size",
                                "Multiply-adds by type"};
    return titles.at(static_cast<std::size_t>(chart));
}

std::vector<ProfileSeries> profileSeriesOf(ProfileChart chart, const std::vector<Result>& results) {
    std::vector<ProfileSeries> all;
    const bool byProbe = chart == ProfileChart::Transfers;
    for (const DeviceProfile& profile : profilesOf(rowsOfChart(chart, results))) {
        for (const Result& row : profile.rows) {
            const std::string key = seriesKeyOf(row) + (byProbe ? "/" + row.algorithm : "");
            if (std::ranges::count(all, key, &ProfileSeries::key) == 0) {
                const std::string way = byProbe ? " · " + lowered(algorithmNamed(row.algorithm).title) : "";
                all.push_back({key, profile.label + way, {}});
            }
            std::ranges::find(all, key, &ProfileSeries::key)->rows.push_back(row);
        }
    }
    for (ProfileSeries& series : all) {
        sortBy(series.rows, [chart](const Result& row) {
            return chart == ProfileChart::Arithmetic ? 0 : bytesAlong(chart, row);
        });
    }
    return all;
}

TextTable curveTable(ProfileChart chart, const std::vector<Result>& results) {
    const std::vector<ProfileSeries> all = profileSeriesOf(chart, results);
    TextTable table{titleOf(chart), {chart == ProfileChart::Stride ? "stride" : "size"}, {}};
    const bool byWay =
        chart == ProfileChart::Transfers && profilesOf(rowsOfChart(chart, results)).size() == 1;
    for (const ProfileSeries& series : all) {
        table.headings.push_back(byWay ? lowered(algorithmNamed(series.rows.front().algorithm).title)
                                       : series.label);
    }
    if (byWay) {
        table.caption += ", on " + deviceLabelOf(all.front().rows.front());
    }
    std::multimap<std::uint64_t, std::pair<std::size_t, const Result*>> points;
    for (std::size_t index = 0; index < all.size(); ++index) {
        for (const Result& row : all[index].rows) {
            points.emplace(bytesAlong(chart, row), std::pair(index + 1, &row));
        }
    }
    for (const auto& [bytes, point] : points) {
        putPoint(table, formatBytes(static_cast<double>(bytes)), point.first, *point.second);
    }
    return table;
}

std::string cachesSentence(const std::vector<Result>& results) {
    const std::vector<DeviceProfile> profiles = profilesOf(results);
    std::vector<std::string> caches;
    for (const MemoryLevel& level : memoryLevelsOf(profiles.size() == 1 ? results : std::vector<Result>())) {
        if (level.bytes != 0) {
            caches.push_back(
                fmt::format("{} up to {}", level.name, formatBytes(static_cast<double>(level.bytes))));
        }
    }
    return caches.empty() ? ""
                          : fmt::format("Caches of {}: {}.", profiles.front().label, joined(caches, "; "));
}

std::vector<std::string> profileGapsOf(const std::vector<Result>& results) {
    std::vector<std::string> lines;
    for (const DeviceProfile& profile : profilesOf(results)) {
        std::set<std::string> told;
        std::map<std::string, std::vector<std::string>> probesByReason;
        for (const Result& row : profile.rows) {
            if (!row.isOk() && row.status != Status::Cancelled && told.insert(row.algorithm).second) {
                probesByReason[fmt::format("{} ({})", toText(row.status), split(row.message, '\n').front())]
                    .push_back(algorithmNamed(row.algorithm).title);
            }
        }
        for (const auto& [reason, titles] : probesByReason) {
            lines.push_back(fmt::format("{}: {}: {}", profile.label, joined(titles), reason));
        }
    }
    return lines;
}

} // namespace speedlab
