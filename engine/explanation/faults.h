#pragma once

#include "explanation/trace/trace.h"

#include <string_view>

namespace speedlab {

enum class FaultKind { Race, OutOfBounds, Uninitialised, BarrierDivergence };

/// "race", "out-of-bounds", "uninitialised" or "barrier-divergence"
std::string toText(FaultKind kind);

/// What Oclgrind found on a line. A race between two lines gives one for each.
struct Fault {
    FaultKind kind = FaultKind::Race;
    SourceLine place;
    /// A phrase that stands without the source: "a write out of bounds in global memory at line 4 of
    /// mine.cl".
    std::string summary;
    /// A sentence to stand beside the line.
    std::string description;
    /// What that means, and what usually mends it.
    std::string remedy;

    /// Oclgrind's search for uninitialised reads raises false alarms.
    bool isCertain() const { return kind != FaultKind::Uninitialised; }
};

/// The faults in a log of Oclgrind's, in its order, and one of a kind for each line. `strays` lets them name
/// the elements.
std::vector<Fault> faultsIn(std::string_view log, const std::vector<StrayAccess>& strays = {});

/// The first lines of the log's distinct other reports, such as that of a misaligned pointer, with their
/// places.
std::vector<std::string> otherReportsIn(std::string_view log);

} // namespace speedlab
