#include "report/profile.h"

#include "core/base/lists.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace speedlab {
namespace {

std::optional<ProfileChart> chartOfProbe(const std::string& id) {
    if (id == "profile-local" || id == "profile-launch") {
        return std::nullopt;
    }
    if (id.starts_with("profile-upload") || id.starts_with("profile-download")) {
        return ProfileChart::Transfers;
    }
    return id == "profile-read"      ? ProfileChart::Bandwidth
           : id == "profile-latency" ? ProfileChart::Latency
           : id == "profile-stride"  ? ProfileChart::Stride
                                     : ProfileChart::Arithmetic;
}

struct CurvePoint {
    std::uint64_t bytes;
    double figure;
};

/// By rising size. A disturbance only adds time, so a latency is that of the lower quartile.
std::vector<CurvePoint> curveOf(ProfileChart chart, const std::vector<Result>& rows) {
    std::vector<CurvePoint> curve;
    for (const Result& row : rowsOfChart(chart, rows)) {
        if (const Figure figure = profileFigureOf(row); figure > 0) {
            const bool hasQuartile =
                chart == ProfileChart::Latency && row.computeQ1Seconds > 0 && row.computeSeconds > 0;
            curve.push_back({bytesAlong(chart, row),
                             *figure * (hasQuartile ? *row.computeQ1Seconds / *row.computeSeconds : 1)});
        }
    }
    sortBy(curve, &CurvePoint::bytes);
    return curve;
}

bool isWholeCurve(const std::vector<CurvePoint>& curve) {
    const auto isGap = [](const CurvePoint& one, const CurvePoint& next) {
        return next.bytes / 2 > one.bytes;
    };
    return !curve.empty() && curve.front().bytes <= 8 << 10 && curve.back().bytes >= 32 << 20 &&
           std::ranges::adjacent_find(curve, isGap) == curve.end();
}

/// A range of a curve's points.
struct Plateau {
    std::size_t first;
    std::size_t last;

    std::size_t middle() const { return (first + last) / 2; }
};

/// A step below twice the latency needs three points, and more than the few nanoseconds that a miss of a
/// CPU's first TLB adds.
bool isAnotherLevel(const std::vector<CurvePoint>& curve, Plateau level, Plateau next) {
    const double lower = curve[level.middle()].figure;
    const double upper = curve[next.middle()].figure;
    // The far part of a cache is short, and hardly faster than the memory.
    const double leastRatio = curve[level.last].bytes / 2 < curve[level.first].bytes ? 1.2 : 1.3;
    return upper >= 2 * lower ||
           (next.last >= next.first + 2 && upper >= leastRatio * lower && upper >= lower + 5e-9);
}

/// Of a curve that never falls. Its last point always lies on one.
std::vector<Plateau> plateausOf(const std::vector<CurvePoint>& curve) {
    constexpr double flat = 1.2;
    std::vector<Plateau> plateaus;
    for (std::size_t first = 0; first < curve.size();) {
        Plateau run{first, first};
        while (run.last + 1 < curve.size() && curve[run.last + 1].figure <= flat * curve[first].figure) {
            ++run.last;
        }
        if (run.last < first + 2 && run.last + 1 < curve.size()) {
            ++first;
            continue;
        }
        if (!plateaus.empty() && !isAnotherLevel(curve, plateaus.back(), run)) {
            plateaus.back().last = run.last;
        } else {
            plateaus.push_back(run);
        }
        first = run.last + 1;
    }
    return plateaus;
}

/// At half-way to the next level's latency, half of the reads miss. A next level that is over six times as
/// slow may lie beyond one that is too short to show.
std::uint64_t capacityOf(const std::vector<CurvePoint>& curve, Plateau level, Plateau next) {
    const double own = curve[level.middle()].figure;
    const double halfWay = (own + std::min(curve[next.middle()].figure, 6 * own)) / 2;
    std::size_t last = level.middle();
    while (curve[last + 1].figure < halfWay) {
        ++last;
    }
    return curve[last].bytes;
}

Figure medianWithin(const std::vector<CurvePoint>& curve, std::uint64_t least, std::uint64_t most) {
    std::vector<double> figures;
    for (const CurvePoint& point : curve) {
        if (point.bytes >= least && point.bytes <= most) {
            figures.push_back(point.figure);
        }
    }
    return figures.empty() ? Figure() : quartilesOf(figures).median;
}

/// Other programs can empty a shared cache faster than a chase comes round, while streaming reads still hit
/// there. So a stretch beyond `known` that is read at least 1.5 times as fast as the memory is a level too.
std::optional<MemoryLevel> streamedLevelBeyond(std::uint64_t known, const std::vector<CurvePoint>& latencies,
                                               const std::vector<CurvePoint>& rates) {
    const Figure memory = medianWithin(rates, latencies.back().bytes / 4, latencies.back().bytes);
    const auto first = std::ranges::upper_bound(rates, known, {}, &CurvePoint::bytes);
    const auto end = std::find_if(first, rates.end(), [&memory](const CurvePoint& point) {
        return !memory || point.figure < 1.5 * *memory;
    });
    if (end == first || std::prev(end)->bytes / 3 < known) {
        return std::nullopt;
    }
    return MemoryLevel{"", std::prev(end)->bytes, std::nullopt,
                       medianWithin(rates, first->bytes, std::prev(end)->bytes)};
}

} // namespace

bool isOfProfile(const Result& row) {
    return row.algorithm.starts_with("profile-") && isBuiltIn(row.algorithm);
}

bool isProfile(const std::vector<Result>& results) {
    return !results.empty() && std::ranges::all_of(results, isOfProfile);
}

std::vector<Result> rowsOfChart(ProfileChart chart, const std::vector<Result>& results) {
    std::vector<Result> rows;
    std::ranges::copy_if(results, std::back_inserter(rows), [chart](const Result& row) {
        return isOfProfile(row) && chartOfProbe(row.algorithm) == chart;
    });
    return rows;
}

std::vector<Result> rowsToDraw(ProfileChart chart, const std::vector<Result>& results) {
    std::vector<Result> rows = rowsOfChart(chart, results);
    if (!rows.empty() && (chart == ProfileChart::Bandwidth || chart == ProfileChart::Latency)) {
        const ProfileChart other =
            chart == ProfileChart::Latency ? ProfileChart::Bandwidth : ProfileChart::Latency;
        std::ranges::move(rowsOfChart(other, results), std::back_inserter(rows));
    }
    return rows;
}

std::uint64_t bytesAlong(ProfileChart chart, const Result& row) {
    const std::vector<std::string> extents = split(row.size, 'x');
    const std::int64_t bytes =
        parseInteger(chart == ProfileChart::Stride ? extents.back() : extents.front()).value_or(0);
    return static_cast<std::uint64_t>(std::max<std::int64_t>(bytes, 0));
}

Figure profileFigureOf(const Result& row) {
    if (!row.isOk()) {
        return std::nullopt;
    }
    const std::optional<ProfileChart> chart = chartOfProbe(row.algorithm);
    if (chart == ProfileChart::Latency) {
        const auto found = row.values.find("latency_s");
        const double* seconds = found == row.values.end() ? nullptr : std::get_if<double>(&found->second);
        return seconds == nullptr ? Figure() : *seconds;
    }
    return row.algorithm == "profile-launch"   ? row.computeSeconds
           : chart == ProfileChart::Arithmetic ? row.gflops
                                               : row.gbytesPerSecond;
}

std::string profileTextOf(const Result& row) {
    const Figure figure = profileFigureOf(row);
    if (!figure) {
        return toText(row.status);
    }
    const std::optional<ProfileChart> chart = chartOfProbe(row.algorithm);
    if (chart == ProfileChart::Latency || row.algorithm == "profile-launch") {
        return formatSeconds(*figure);
    }
    return formatRate(*figure, chart != ProfileChart::Arithmetic                ? "B/s"
                               : row.algorithm.find("int") == std::string::npos ? "FLOP/s"
                                                                                : "OP/s");
}

std::vector<DeviceProfile> profilesOf(const std::vector<Result>& results) {
    std::vector<DeviceProfile> profiles;
    std::map<std::string, std::size_t> places;
    bool severalMachines = false;
    for (const Result& row : results) {
        if (isOfProfile(row)) {
            const auto [place, isNew] = places.try_emplace(seriesKeyOf(row), profiles.size());
            (isNew ? profiles.emplace_back(DeviceProfile{deviceLabelOf(row), {}}) : profiles[place->second])
                .rows.push_back(row);
            severalMachines = severalMachines || row.machine != profiles.front().rows.front().machine;
        }
    }
    for (DeviceProfile& profile : severalMachines ? profiles : std::span<DeviceProfile>()) {
        profile.label.insert(0, profile.rows.front().machine + ": ");
    }
    return profiles;
}

std::vector<MemoryLevel> memoryLevelsOf(const std::vector<Result>& rows) {
    std::vector<CurvePoint> curve = curveOf(ProfileChart::Latency, rows);
    if (!isWholeCurve(curve)) {
        return {};
    }
    // A larger set is never faster, unless the smaller was disturbed.
    for (std::size_t index = curve.size() - 1; index > 0; --index) {
        curve[index - 1].figure = std::min(curve[index - 1].figure, curve[index].figure);
    }
    const std::vector<CurvePoint> rates = curveOf(ProfileChart::Bandwidth, rows);
    const std::vector<Plateau> plateaus = plateausOf(curve);
    std::vector<MemoryLevel> levels;
    int number = 0;
    for (std::size_t index = 0; index + 1 < plateaus.size(); ++index) {
        const Plateau plateau = plateaus[index];
        const std::uint64_t bytes = capacityOf(curve, plateau, plateaus[index + 1]);
        // A next level is several times larger. Less is the rest of a cache that is built in halves.
        const bool isFarPart = !levels.empty() && bytes / 5 <= levels.back().bytes / 2;
        number += isFarPart ? 0 : 1;
        // In the first half of a plateau, the level before still speeds up streaming reads.
        levels.push_back({fmt::format("L{}{}", number, isFarPart ? ", far part" : ""), bytes,
                          curve[plateau.middle()].figure,
                          medianWithin(rates, curve[plateau.middle()].bytes, curve[plateau.last].bytes)});
    }
    if (std::optional<MemoryLevel> shared =
            levels.empty() ? std::nullopt : streamedLevelBeyond(levels.back().bytes, curve, rates)) {
        shared->name = fmt::format("L{}", number + 1);
        levels.push_back(*shared);
    }
    const CurvePoint& largest = curve.back();
    levels.push_back({"Memory", 0, curve[plateaus.back().middle()].figure,
                      medianWithin(rates, largest.bytes, largest.bytes)});
    return levels;
}

std::uint64_t lastLevelBytes(const std::vector<MemoryLevel>& levels) {
    return levels.size() < 2 ? 0 : levels[levels.size() - 2].bytes;
}

void markLevels(std::vector<Result>& results) {
    for (const DeviceProfile& profile : profilesOf(results)) {
        const std::vector<MemoryLevel> levels = memoryLevelsOf(profile.rows);
        for (Result& row : lastLevelBytes(levels) == 0 ? std::span<Result>() : results) {
            const std::optional<ProfileChart> chart = chartOfProbe(row.algorithm);
            if ((chart == ProfileChart::Bandwidth || chart == ProfileChart::Latency) && row.isOk() &&
                seriesKeyOf(row) == seriesKeyOf(profile.rows.front())) {
                const std::uint64_t bytes = bytesAlong(*chart, row);
                const auto level =
                    std::find_if(levels.begin(), levels.end() - 1,
                                 [bytes](const MemoryLevel& one) { return bytes <= one.bytes; });
                row.values["level"] = level->name;
                row.fitsCache = level->bytes != 0;
            }
        }
    }
}

} // namespace speedlab
