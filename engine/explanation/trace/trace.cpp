#include "explanation/trace/trace.h"

#include <algorithm>

namespace speedlab {

void SiteCounts::add(const WarpAccess& access) {
    int accessCost = 0;
    if (site.kind == AccessKind::Atomic) {
        accessCost = access.atomicConflictWays();
        conflictWays += accessCost;
    } else if (site.space == MemorySpace::Local) {
        accessCost = access.bankPasses();
        bankConflicts += std::max(accessCost - access.fewestPasses(), 0);
        conflictWays += access.bankConflictWays();
    } else {
        accessCost = static_cast<int>(access.unitsTouched(sectorBytes).size());
        distinctBytes += access.distinctBytes();
    }
    ++accesses;
    lanes += std::ssize(access.lanes);
    cost += accessCost;

    constexpr std::size_t mostPatterns = 16;
    const auto alike = std::ranges::find_if(patterns, [&](const AccessPattern& pattern) {
        return pattern.cost == accessCost && pattern.access.lanes.size() == access.lanes.size();
    });
    if (alike != patterns.end()) {
        ++alike->occurrences;
    } else if (patterns.size() < mostPatterns) {
        patterns.push_back({.access = access, .cost = accessCost, .occurrences = 1});
    }
}

} // namespace speedlab
