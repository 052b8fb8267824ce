#pragma once

#include "core/result.h"
#include "explanation/trace/trace.h"

#include <map>

namespace speedlab {

/// The sums over some of a trace's sites. docs/explain.md defines the measures, which are empty where they do
/// not apply.
struct Traffic {
    std::int64_t globalLoadBytes = 0;
    std::int64_t globalStoreBytes = 0;
    std::int64_t localLoadBytes = 0;
    std::int64_t localStoreBytes = 0;
    std::int64_t globalAtomics = 0;
    std::int64_t localAtomics = 0;
    std::int64_t sectors = 0;
    std::int64_t bankConflicts = 0;

    void add(const SiteCounts& counts);

    std::int64_t atomics() const { return globalAtomics + localAtomics; }
    Figure coalescing() const;
    Figure bankConflictWays() const { return bankWays_.value(); }
    Figure atomicConflictWays() const { return atomicWays_.value(); }
    Figure activeLanes() const { return activeLanes_.value(); }

private:
    /// Over warp accesses.
    struct Mean {
        double sum = 0;
        std::int64_t count = 0;

        void add(double amount, std::int64_t accesses);
        Figure value() const { return count == 0 ? Figure() : sum / static_cast<double>(count); }
    };

    std::int64_t distinctBytes_ = 0;
    Mean bankWays_;
    Mean atomicWays_;
    Mean activeLanes_;
};

Traffic trafficOf(const SiteCounts& counts);
Traffic totalTraffic(const Trace& trace);
std::map<SourceLine, Traffic> trafficByLine(const Trace& trace);

} // namespace speedlab
