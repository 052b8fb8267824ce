#include "explanation/presentation.h"

#include "core/base/text.h"
#include "explanation/traffic.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

std::string percentText(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

std::string waysText(double ways) {
    return ways < 1.05 ? "none" : fmt::format("{:.2g}-way", ways);
}

std::string countText(double count) {
    return fmt::format("{:.0f}", count);
}

std::string textIf(Figure figure, std::string (*format)(double)) {
    return figure ? format(*figure) : "";
}

Figure unlessZero(std::int64_t count) {
    return count == 0 ? Figure() : static_cast<double>(count);
}

/// In LineFigures.
std::size_t columnOf(HintKind kind) {
    switch (kind) {
    case HintKind::GlobalReloads:
        return 0;
    case HintKind::Uncoalesced:
        return 1;
    case HintKind::LocalReloads:
        return 2;
    case HintKind::BankConflicts:
        return 3;
    case HintKind::AtomicConflicts:
        return 4;
    case HintKind::Divergence:
        break;
    }
    return 5;
}

struct TotalMeasure {
    const char* name;
    Figure value;
    std::string (*format)(double);
    bool isMoreBetter = false;
};

std::vector<TotalMeasure> totalsOf(const Counts& counts) {
    const Traffic total = totalTraffic(counts.trace);
    return {{"global loads", unlessZero(total.globalLoadBytes), formatBytes},
            {"global stores", unlessZero(total.globalStoreBytes), formatBytes},
            {"coalescing", total.coalescing(), percentText, true},
            {"local loads", unlessZero(total.localLoadBytes), formatBytes},
            {"local stores", unlessZero(total.localStoreBytes), formatBytes},
            {"bank conflicts", unlessZero(total.bankConflicts), countText},
            {"global atomics", unlessZero(total.globalAtomics), countText},
            {"local atomics", unlessZero(total.localAtomics), countText},
            {"active lanes", total.activeLanes(), percentText, true},
            {"barriers", unlessZero(counts.trace.barriers), countText},
            {"launches", unlessZero(counts.trace.launches), countText}};
}

std::string plural(std::int64_t count, const char* noun, const char* ending = "s") {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : ending);
}

/// "fell 16×"; empty if they are within 5%.
std::string changeText(double old, double now) {
    if (old == 0 || now == 0) {
        return old == 0 ? "new" : "gone";
    }
    const double factor = std::max(old, now) / std::min(old, now);
    const int decimals = factor >= 10 || factor == std::round(factor) ? 0 : 1;
    return factor < 1.05 ? "" : fmt::format("{} {:.{}f}×", now < old ? "fell" : "rose", factor, decimals);
}

} // namespace

const char* const lineLegend = "Global and local are the bytes that a line loads and stores. The rest comes "
                               "from a model of a GPU with warps "
                               "of 32: coalescing is the used share of the 32-byte sectors that a warp "
                               "touches, conflicts are those in local "
                               "memory's 32 banks, and lanes is the share of a warp that takes part.";

std::map<SourceLine, LineFigures> figuresByLine(const Counts& counts) {
    std::map<SourceLine, LineFigures> lines;
    for (const auto& [place, traffic] : trafficByLine(counts.trace)) {
        lines[place] = {
            {{textIf(unlessZero(traffic.globalLoadBytes + traffic.globalStoreBytes), formatBytes)},
             {textIf(traffic.coalescing(), percentText)},
             {textIf(unlessZero(traffic.localLoadBytes + traffic.localStoreBytes), formatBytes)},
             {textIf(traffic.bankConflictWays(), waysText)},
             {textIf(unlessZero(traffic.atomics()), countText)},
             {textIf(traffic.activeLanes(), percentText)}}};
    }
    for (const Hint& hint : counts.hints) {
        lines[hint.place][columnOf(hint.kind)].isPoor = true;
    }
    return lines;
}

std::vector<Contrast> contrast(const Counts& before, const Counts& after) {
    const std::vector<TotalMeasure> olds = totalsOf(before);
    const std::vector<TotalMeasure> news = totalsOf(after);
    std::vector<Contrast> rows;
    for (std::size_t index = 0; index < olds.size(); ++index) {
        const TotalMeasure& measure = news[index];
        const double old = olds[index].value.value_or(0);
        const double now = measure.value.value_or(0);
        if (old == 0 && now == 0) {
            continue;
        }
        const std::string change = changeText(old, now);
        rows.push_back({.measure = measure.name,
                        .before = olds[index].value,
                        .after = measure.value,
                        .beforeText = old == 0 ? "none" : measure.format(old),
                        .afterText = now == 0 ? "none" : measure.format(now),
                        .change = change,
                        .trend = change.empty()                        ? Contrast::Trend::Same
                                 : (now > old) == measure.isMoreBetter ? Contrast::Trend::Better
                                                                       : Contrast::Trend::Worse});
    }
    return rows;
}

std::string costText(const AccessSite& site, const WarpAccess& access) {
    const std::string items = plural(std::ssize(access.lanes), "work-item");
    if (site.kind == AccessKind::Atomic) {
        const int ways = access.atomicConflictWays();
        return ways == 1 ? items + ", each with an address of its own"
                         : fmt::format("{}, of which {} queue for one address", items, ways);
    }
    if (site.space == MemorySpace::Local) {
        const double ways = access.bankConflictWays();
        return fmt::format("{}, {} over the banks: {}", items, plural(access.bankPasses(), "pass", "es"),
                           ways == 1 ? "no conflict" : fmt::format("{:.2g}-way bank conflict", ways));
    }
    const auto sectors = std::ssize(access.unitsTouched(sectorBytes));
    const std::int64_t used = access.distinctBytes();
    return fmt::format("{}, {}: {} of {} bytes used ({})", items, plural(sectors, "sector"), used,
                       sectors * sectorBytes,
                       percentText(static_cast<double>(used) / static_cast<double>(sectors * sectorBytes)));
}

std::string toText(const KernelResources& kernel) {
    std::vector<std::string> figures;
    if (kernel.localBytes) {
        figures.push_back(formatBytes(*kernel.localBytes) + " of local memory for a work-group");
    }
    if (kernel.privateBytes) {
        figures.push_back(formatBytes(*kernel.privateBytes) + " of private memory for a work-item");
    }
    if (kernel.largestGroup) {
        figures.push_back(fmt::format("at most {:.0f} work-items in a group", *kernel.largestGroup));
    }
    return kernel.name + ": " + (figures.empty() ? "the driver gives no figures" : joined(figures));
}

} // namespace speedlab
