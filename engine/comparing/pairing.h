#pragma once

#include "comparing/device_pairs.h"
#include "core/base/enum_table.h"

/// Two runs, point against point, as docs/comparing.md describes it.
namespace speedlab {

/// The verdict on a pair, the gravest first.
enum class Change { Broken, Slower, Faster, Unclear, Same };

inline constexpr EnumTable<Change, 5> changes{{{{Change::Broken, "broken"},
                                                {Change::Slower, "slower"},
                                                {Change::Faster, "faster"},
                                                {Change::Unclear, "unclear"},
                                                {Change::Same, "same"}}}};

constexpr double defaultThreshold = 0.05;

struct PointPair {
    Result older;
    Result newer;
    /// The old time over the new; only where both are ok.
    Figure ratio{};
    Change change = Change::Unclear;
    /// Why it is broken or unclear.
    std::string reason{};
    /// They ran on one device, and not on two that stand in for each other.
    bool isOneDevice = true;

    bool isAlarm() const { return change == Change::Slower || change == Change::Broken; }
};

struct RunComparison {
    double threshold = defaultThreshold;
    std::vector<Origin> olderOrigins{};
    std::vector<Origin> newerOrigins{};
    /// Those that share a point.
    std::vector<DevicePair> devices{};
    /// In the order of the new run.
    std::vector<PointPair> pairs{};
    std::vector<Result> onlyOlder{};
    std::vector<Result> onlyNewer{};

    std::size_t countOf(Change change) const;
    /// Of the ratios.
    Figure geometricMean() const;
};

/// `threshold` is the share by which one time must exceed the other.
PointPair judgePair(const Result& older, const Result& newer, double threshold);
RunComparison compareRuns(const ResultSet& older, const ResultSet& newer,
                          double threshold = defaultThreshold);

} // namespace speedlab
