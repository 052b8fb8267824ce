#pragma once

#include "core/base/enum_table.h"
#include "core/result.h"

/// What the rows of a profile are, and what follows from them.
namespace speedlab {

enum class ProfileChart { Bandwidth, Latency, Stride, Transfers, Arithmetic };

/// With the names of --chart.
inline constexpr EnumTable<ProfileChart, 5> profileCharts{{{{ProfileChart::Bandwidth, "bandwidth"},
                                                            {ProfileChart::Latency, "latency"},
                                                            {ProfileChart::Stride, "stride"},
                                                            {ProfileChart::Transfers, "transfers"},
                                                            {ProfileChart::Arithmetic, "arithmetic"}}}};

bool isOfProfile(const Result& row);
/// Whether there are rows, and all are a profile's.
bool isProfile(const std::vector<Result>& results);
std::vector<Result> rowsOfChart(ProfileChart chart, const std::vector<Result>& results);
/// The same; the bandwidth's and the latency's are followed by each other, since the levels follow from both.
std::vector<Result> rowsToDraw(ProfileChart chart, const std::vector<Result>& results);

/// The bytes of the row's working set or transfer, or on that chart of its stride; 0 if it has none.
std::uint64_t bytesAlong(ProfileChart chart, const Result& row);
/// Seconds for a latency, and else billions of bytes or operations a second. Empty unless the row is ok.
Figure profileFigureOf(const Result& row);
/// "1.20 ns", "3.01 TB/s", "63.0 TFLOP/s", or the status.
std::string profileTextOf(const Result& row);

struct DeviceProfile {
    /// No two in one list are alike.
    std::string label;
    std::vector<Result> rows;
};

/// The rows that are a profile's, by machine and device.
std::vector<DeviceProfile> profilesOf(const std::vector<Result>& results);

/// A plateau of the latency against the working set.
struct MemoryLevel {
    /// "L1", "L2", "L2, far part" or "Memory".
    std::string name;
    /// The largest working set of which most reads hit; 0 for the memory.
    std::uint64_t bytes = 0;
    /// Empty for a level that only the bandwidth shows.
    Figure latencySeconds{};
    Figure gbytesPerSecond{};
};

/// From one device's rows: its caches, and then its memory. None unless the latency's curve is whole.
std::vector<MemoryLevel> memoryLevelsOf(const std::vector<Result>& rows);
/// 0 if there is no cache among them.
std::uint64_t lastLevelBytes(const std::vector<MemoryLevel>& levels);

/// Gives the points against the working set their `level`, and a `fits_cache` that agrees with it.
void markLevels(std::vector<Result>& results);

} // namespace speedlab
