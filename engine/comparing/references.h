#pragma once

#include "core/result.h"

namespace speedlab {

/// Results that ship with the program, from resources/references.
struct Reference {
    /// "h100"
    std::string name;
    /// For loadResults().
    std::string path;
    /// Its label names the hardware.
    Machine machine;

    /// "2026-12-25"
    std::string day() const { return machine.date.substr(0, 10); }
};

const std::vector<Reference>& references();

/// A file, or else a reference. Throws an InputError that names the file and the cause.
ResultSet loadResultsOrReference(const std::string& pathOrName);

} // namespace speedlab
