#include "explanation/traffic.h"

namespace speedlab {

void Traffic::Mean::add(double amount, std::int64_t accesses) {
    sum += amount;
    count += accesses;
}

void Traffic::add(const SiteCounts& counts) {
    const bool isLoad = counts.site.kind == AccessKind::Load;
    const bool isGlobal = counts.site.space == MemorySpace::Global;
    activeLanes_.add(static_cast<double>(counts.lanes) / warpSize, counts.accesses);
    if (counts.site.kind == AccessKind::Atomic) {
        (isGlobal ? globalAtomics : localAtomics) += counts.lanes;
        atomicWays_.add(counts.conflictWays, counts.accesses);
    } else if (isGlobal) {
        (isLoad ? globalLoadBytes : globalStoreBytes) += counts.bytes;
        sectors += counts.cost;
        distinctBytes_ += counts.distinctBytes;
    } else {
        (isLoad ? localLoadBytes : localStoreBytes) += counts.bytes;
        bankConflicts += counts.bankConflicts;
        bankWays_.add(counts.conflictWays, counts.accesses);
    }
}

Figure Traffic::coalescing() const {
    return sectors == 0 ? Figure()
                        : static_cast<double>(distinctBytes_) / static_cast<double>(sectors * sectorBytes);
}

Traffic trafficOf(const SiteCounts& counts) {
    Traffic traffic;
    traffic.add(counts);
    return traffic;
}

Traffic totalTraffic(const Trace& trace) {
    Traffic total;
    for (const SiteCounts& counts : trace.sites) {
        total.add(counts);
    }
    return total;
}

std::map<SourceLine, Traffic> trafficByLine(const Trace& trace) {
    std::map<SourceLine, Traffic> lines;
    for (const SiteCounts& counts : trace.sites) {
        lines[counts.site.place].add(counts);
    }
    return lines;
}

} // namespace speedlab
