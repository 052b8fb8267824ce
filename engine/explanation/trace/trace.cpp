#include "explanation/trace/trace.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace speedlab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarpAccess::Lane, index, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarpAccess, width, lanes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AccessSite, place, column, kind, space, buffer, width)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AccessPattern, access, cost, occurrences)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SiteCounts, site, bytes, accesses, lanes, cost, distinctBytes,
                                   bankConflicts, conflictWays, bufferBytes, patterns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StrayAccess, site, offset, bufferBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trace, sites, strays, launches, finishedGroups, barriers, running)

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

std::string traceToText(const Trace& trace) {
    return nlohmann::json(trace).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Trace traceFromText(const std::string& text) {
    return nlohmann::json::parse(text).get<Trace>();
}

} // namespace speedlab
