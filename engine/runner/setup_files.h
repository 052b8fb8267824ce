#pragma once

#include "io/data_files.h"
#include "runner/setup.h"

/// The files that a run reads and writes, as the command line and suites name them.
namespace speedlab {

/// An input that is only named so far.
Input namedInput(const std::string& path);

/// Reads the files that the set-up names, and returns what the user should know of them.
/// Throws an InputError that names the file and the cause.
std::vector<std::string> loadInputs(Setup& setup, const LoadProgress& progress = {});

/// Where an answer is to be saved.
struct Output {
    /// Empty for the answer proper.
    std::string name;
    std::string path;
};

/// [NAME=]FILE
Output parseOutput(const std::string& text);
std::string toText(const Output& output);

} // namespace speedlab
