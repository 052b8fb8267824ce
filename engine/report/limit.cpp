#include "report/limit.h"

#include "core/base/text.h"
#include "report/contest.h"

#include <fmt/format.h>

#include <cmath>

namespace speedlab {
namespace {

/// From this share of a peak up, the peak is the limit.
constexpr double nearPeak = 0.7;
/// A little over a peak is drift. Beyond this, a percentage would claim the impossible.
constexpr double overPeak = 1.1;

double trafficBytesOf(const Result& row) {
    return row.gbytesPerSecond.value_or(0) * 1e9 * *row.computeSeconds;
}

/// Some drivers report no cache, or only their first level, so little data is never taken to be beyond it.
bool isInMainMemory(const Result& row) {
    constexpr double mebibyte = 1 << 20;
    return row.fitsCache != true && trafficBytesOf(row) > (row.fitsCache ? 8 : 512) * mebibyte;
}

/// For a series that takes over half as long with a quarter of the data or less.
std::string fixedCostOf(const Result& row, const std::vector<const Result*>& series) {
    // Files differ in more than their size, and the host launches nothing.
    if (row.ranOnHost() || !row.input.empty()) {
        return {};
    }
    const Result* quickest = nullptr;
    for (const Result* other : series) {
        if (other != nullptr && isTrusted(*other) && other->algorithm == row.algorithm &&
            trafficBytesOf(*other) > 0 && 4 * trafficBytesOf(*other) <= trafficBytesOf(row) &&
            (quickest == nullptr || other->computeSeconds < quickest->computeSeconds)) {
            quickest = other;
        }
    }
    if (quickest == nullptr || 2 * *quickest->computeSeconds <= *row.computeSeconds) {
        return {};
    }
    return fmt::format("is limited by fixed costs, such as launches: it takes {} here, and {} at size {}",
                       formatSeconds(*row.computeSeconds), formatSeconds(*quickest->computeSeconds),
                       quickest->size);
}

/// For a share that explains nothing by itself.
std::string reachOf(const Result& row, double share, const std::string& peak) {
    return fmt::format("reaches {}% of {}{}", share < 0.01 ? "under 1" : fmt::format("{:.0f}", 100 * share),
                       peak, roleOf(row.variant) == Role::Serial ? ", which is that of all cores" : "");
}

std::string arithmeticLimitOf(const Result& row, double share) {
    const std::string rate = formatRate(*row.peakGflops, "FLOP/s");
    const TensorCoreUse use = tensorCoreUseOf(row);
    if (use == TensorCoreUse::Certain) {
        return fmt::format("uses tensor cores, and runs at {}× the {} measured without them",
                           formatFigure(share), rate);
    }
    const std::string peak = "the measured peak of " + rate;
    if (share > overPeak) {
        return fmt::format("runs at {}× {}, {}", formatFigure(share), peak,
                           use == TensorCoreUse::WherePresent
                               ? "which leaves out any tensor cores"
                               : "so it does fewer operations than are counted, or that peak is too low");
    }
    return share < nearPeak || use != TensorCoreUse::None
               ? reachOf(row, share, peak)
               : fmt::format("is limited by arithmetic, at {:.0f}% of {}", 100 * share, peak);
}

std::string memoryLimitOf(const Result& row, double share) {
    const std::string peak = "the measured bandwidth of " + formatRate(*row.peakGbytesPerSecond, "B/s");
    if (!isInMainMemory(row)) {
        return fmt::format(
            "moves {}, on data that {} in the cache, so main memory's {} {} its limit",
            formatRate(*row.gbytesPerSecond, "B/s"), row.fitsCache == true ? "fits" : "may fit",
            formatRate(*row.peakGbytesPerSecond, "B/s"), row.fitsCache == true ? "is not" : "need not be");
    }
    if (share > overPeak) {
        return fmt::format(
            "runs at {}× {}, so it moves fewer bytes than are counted, or that peak is too low",
            formatFigure(share), peak);
    }
    return share < nearPeak ? reachOf(row, share, peak)
                            : fmt::format("is limited by memory, at {:.0f}% of {}", 100 * share, peak);
}

std::string roofLimitOf(const Result& row) {
    if (!(row.peakGflops > 0 && row.peakGbytesPerSecond > 0)) {
        return {};
    }
    const double arithmetic = row.gflops.value_or(0) / *row.peakGflops;
    const double memory = row.gbytesPerSecond.value_or(0) / *row.peakGbytesPerSecond;
    if (!(std::fmax(arithmetic, memory) > 0)) {
        return {};
    }
    // In the cache, only the arithmetic peak still applies.
    return arithmetic > memory || (arithmetic >= nearPeak && !isInMainMemory(row))
               ? arithmeticLimitOf(row, arithmetic)
               : memoryLimitOf(row, memory);
}

} // namespace

TensorCoreUse tensorCoreUseOf(const Result& row) {
    if (row.parameters.contains("tensor_cores")) {
        return TensorCoreUse::Certain;
    }
    const bool mayUse = backendNamed(row.device.substr(0, row.device.find(':'))).hasF64TensorLibraries &&
                        row.precision == "f64" && roleOf(row.variant) == Role::Library;
    return mayUse ? TensorCoreUse::WherePresent : TensorCoreUse::None;
}

std::string limitOf(const Result& row, const std::vector<const Result*>& series) {
    std::string limit = fixedCostOf(row, series);
    if (limit.empty()) {
        limit = roofLimitOf(row);
    }
    const double transfers = 1 - *row.computeSeconds / row.totalSeconds.value_or(*row.computeSeconds);
    if (transfers > 0.5) {
        limit += fmt::format("{}spends {}% of its total time on transfers", limit.empty() ? "" : "; it ",
                             transfers > 0.99 ? "over 99" : fmt::format("{:.0f}", 100 * transfers));
    }
    return limit;
}

} // namespace speedlab
