#pragma once

#include "explanation/trace/warp_access.h"

#include <compare>
#include <string>

/// What our plug-in counts while Oclgrind runs a job.
namespace speedlab {

/// Names the file that the plug-in writes.
constexpr const char* traceVariable = "SPEEDLAB_TRACE";

struct SourceLine {
    std::string file;
    /// From 1; 0 if it is unknown.
    int line = 0;

    auto operator<=>(const SourceLine&) const = default;
};

enum class MemorySpace { Global, Local };
enum class AccessKind { Load, Store, Atomic };

/// An access in the source, such as the load of `a` on line 17.
struct AccessSite {
    SourceLine place;
    int column = 0;
    AccessKind kind = AccessKind::Load;
    MemorySpace space = MemorySpace::Global;
    /// The name of the kernel's argument, or of the local array.
    std::string buffer;
    /// The bytes that a work-item asks for.
    int width = 0;

    auto operator<=>(const AccessSite&) const = default;
};

/// The first of a site's warp accesses that are alike in their number of lanes and their cost.
struct AccessPattern {
    WarpAccess access;
    /// Sectors of global memory, passes over the banks, or atomic operations in a row.
    int cost = 0;
    std::int64_t occurrences = 0;
};

/// Sums over a site's warp accesses. Images and copies by a whole work-group have only `bytes`.
struct SiteCounts {
    AccessSite site;
    std::int64_t bytes = 0;
    std::int64_t accesses = 0;
    std::int64_t lanes = 0;
    /// As in AccessPattern.
    std::int64_t cost = 0;
    /// For loads and stores of global memory.
    std::int64_t distinctBytes = 0;
    /// For those of local memory: the passes beyond the fewest.
    std::int64_t bankConflicts = 0;
    /// For those too, and for atomics.
    double conflictWays = 0;
    /// The size of the buffer, summed over the launches that came here.
    std::int64_t bufferBytes = 0;
    /// The first few, in order.
    std::vector<AccessPattern> patterns{};

    void add(const WarpAccess& access);
};

/// A site's first access out of bounds.
struct StrayAccess {
    AccessSite site;
    std::int64_t offset = 0;
    std::int64_t bufferBytes = 0;
};

struct Trace {
    std::vector<SiteCounts> sites;
    std::vector<StrayAccess> strays;
    std::int64_t launches = 0;
    std::int64_t finishedGroups = 0;
    /// One for each time that a work-group passes one.
    std::int64_t barriers = 0;
    /// Where a kernel was when this was written; line 0 if none was running.
    SourceLine running;
};

} // namespace speedlab
