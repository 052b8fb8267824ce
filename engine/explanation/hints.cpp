#include "explanation/hints.h"

#include "core/base/enum_table.h"
#include "core/base/lists.h"
#include "explanation/traffic.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

constexpr EnumTable<HintKind, 6> hintKinds{{{{HintKind::Uncoalesced, "uncoalesced"},
                                             {HintKind::BankConflicts, "bank-conflicts"},
                                             {HintKind::Divergence, "divergence"},
                                             {HintKind::AtomicConflicts, "atomic-conflicts"},
                                             {HintKind::GlobalReloads, "global-reloads"},
                                             {HintKind::LocalReloads, "local-reloads"}}}};

double ratioOf(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// The rules, each of which judges one site.
class HintRules {
public:
    HintRules(const Trace& trace, double flops) : trace_(trace), total_(totalTraffic(trace)), flops_(flops) {}

    /// A site with under a twentieth of its memory's cost, such as a group's one final store, slows nothing
    /// down.
    bool matters(const SiteCounts& counts) const {
        std::int64_t cost = 0;
        for (const SiteCounts& other : trace_.sites) {
            cost += other.site.space == counts.site.space ? other.cost : 0;
        }
        return ratioOf(counts.cost, cost) >= 0.05;
    }

    std::optional<Hint> judge(const SiteCounts& counts, HintKind kind) const {
        const Traffic traffic = trafficOf(counts);
        const std::string name = nameOf(counts.site);
        const double meanCost = ratioOf(counts.cost, counts.accesses);
        const auto hint = [&](bool applies, std::string description, const char* remedy) {
            return applies
                       ? std::optional(Hint{.kind = kind,
                                            .place = counts.site.place,
                                            .site = static_cast<std::size_t>(&counts - trace_.sites.data()),
                                            .description = std::move(description),
                                            .remedy = remedy})
                       : std::nullopt;
        };
        switch (kind) {
        case HintKind::Uncoalesced:
            // By the bytes that the lanes ask for, not the distinct ones: a broadcast wastes little.
            return hint(
                meanCost > 2 && ratioOf(traffic.sectors * sectorBytes, counts.bytes) >= 1.9,
                fmt::format(
                    "The {} is not coalesced: a warp touches {:.3g} sectors, and uses {:.0f}% of them.", name,
                    meanCost, 100 * traffic.coalescing().value_or(0)),
                "Global memory moves whole sectors of 32 bytes. Let adjacent work-items (dimension 0) use "
                "adjacent addresses, or turn the data round in local memory.");
        case HintKind::BankConflicts:
            return hint(
                traffic.bankConflictWays() >= 1.5,
                fmt::format("The {} has {:.3g}-way bank conflicts.", name,
                            traffic.bankConflictWays().value_or(0)),
                "A bank of local memory serves one word at a time. Let adjacent work-items use adjacent "
                "words, or pad the rows.");
        case HintKind::Divergence:
            return hint(traffic.activeLanes() < 0.5,
                        fmt::format("The warps are divergent: on average {:.3g} of 32 work-items take part.",
                                    ratioOf(counts.lanes, counts.accesses)),
                        "A warp takes as long for one work-item as for all. Give the work to consecutive "
                        "work-items, in groups of a multiple of 32, so that whole warps work or rest.");
        case HintKind::AtomicConflicts:
            return hint(
                traffic.atomicConflictWays() >= 4,
                fmt::format("In the {}, {:.3g} work-items of a warp want one address.", name, meanCost),
                "They are served one after another. Combine their values first, in a register or in "
                "local memory, and update once.");
        case HintKind::GlobalReloads:
            return hint(
                ratioOf(traffic.globalLoadBytes, counts.bufferBytes) > 16,
                fmt::format("Each element of {} is loaded {:.0f} times from global memory.",
                            counts.site.buffer, ratioOf(counts.bytes, counts.bufferBytes)),
                "Memory then sets the pace, and not arithmetic. Let a work-group load a tile into local "
                "memory once, and share it.");
        case HintKind::LocalReloads:
            return hint(
                traffic.localLoadBytes > 0 && total_.localLoadBytes >= 8 * total_.localStoreBytes &&
                    flops_ > 0 && localLoadsPerFlop(counts) >= 0.5,
                fmt::format("The kernel loads {:.2g} values from local memory for each multiply-add.",
                            2 * localLoadsPerFlop(counts)),
                "Local memory then sets the pace. Let a work-item compute several results, so that it "
                "uses each loaded value again from a register.");
        }
        return std::nullopt;
    }

private:
    /// As if all were of this site's type.
    double localLoadsPerFlop(const SiteCounts& counts) const {
        return static_cast<double>(total_.localLoadBytes) / std::min(counts.site.width, 8) / flops_;
    }

    const Trace& trace_;
    Traffic total_;
    double flops_;
};

} // namespace

std::string toText(HintKind kind) {
    return hintKinds.nameOf(kind);
}

std::string nameOf(const AccessSite& site) {
    const char* action = site.kind == AccessKind::Load    ? "load of"
                         : site.kind == AccessKind::Store ? "store to"
                                                          : "atomic operation on";
    return fmt::format("{} {}", action, site.buffer);
}

std::vector<Hint> hintsFor(const Trace& trace, double flops) {
    const HintRules rules(trace, flops);
    std::vector<Hint> hints;
    for (const SiteCounts& counts : trace.sites) {
        for (const auto& [kind, name] : hintKinds.rows) {
            const bool isKnown = std::ranges::any_of(hints, [&, sought = kind](const Hint& known) {
                return known.kind == sought && known.place == counts.site.place;
            });
            if (auto hint = !isKnown && rules.matters(counts) ? rules.judge(counts, kind) : std::nullopt) {
                hints.push_back(std::move(*hint));
            }
        }
    }
    sortBy(hints, &Hint::place);
    return hints;
}

} // namespace speedlab
