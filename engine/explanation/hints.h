#pragma once

#include "explanation/trace/trace.h"

namespace speedlab {

enum class HintKind { Uncoalesced, BankConflicts, Divergence, AtomicConflicts, GlobalReloads, LocalReloads };

/// "uncoalesced", "bank-conflicts" ...
std::string toText(HintKind kind);

/// Why a line would be slow on a GPU. It is no fault.
struct Hint {
    HintKind kind = HintKind::Uncoalesced;
    SourceLine place;
    /// In Trace::sites: the access that shows it.
    std::size_t site = 0;
    std::string description;
    /// What that costs, and what usually mends it.
    std::string remedy;
};

/// One of a kind for each line, in the order of the lines. `flops` are those of the traced execution.
std::vector<Hint> hintsFor(const Trace& trace, double flops);

/// "load of a"
std::string nameOf(const AccessSite& site);

} // namespace speedlab
