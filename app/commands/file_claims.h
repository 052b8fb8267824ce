#pragma once

#include "app/commands/delivery.h"

#include <map>
#include <set>

namespace speedlab {

/// The files that one command reads and writes. Each function throws an InputError if a file would be lost.
class FileClaims {
public:
    void addInput(const std::string& path);
    /// Its inputs and kernels, before they are loaded.
    void addInputs(const Setup& setup);
    /// An answer may replace an input, as when a picture is turned in place.
    void addOutputs(const std::vector<Output>& outputs);
    /// `algorithms` are those of the charts, if there are several.
    void addExports(const Presentation& presentation, const std::vector<std::string>& algorithms = {});

private:
    void addWritten(const std::string& path);
    void requireNoExportOverInput(const std::string& target) const;

    /// All by targetOf(), so that two spellings of one file meet.
    std::set<std::string> inputs_;
    std::set<std::string> written_;
    /// With the path as it was given.
    std::map<std::string, std::string> exports_;
};

} // namespace speedlab
