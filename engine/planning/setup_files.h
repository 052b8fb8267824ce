#pragma once

#include "io/data_files.h"
#include "planning/setup.h"

/// What the command line and suites share: a run's files, and values that both take as text.
namespace speedlab {

/// An input that is only named so far.
Input namedInput(const std::string& path);

/// A kernel that is only named so far: its name is its path, and it has no text.
KernelSource namedKernel(const std::string& path);

/// Reads the files that the set-up names, and returns what the user should know of them.
/// Throws an InputError that names the file and the cause.
std::vector<std::string> loadInputs(Setup& setup, const LoadProgress& progress = {});

/// These throw an InputError that says what is allowed.
std::uint64_t parseSeed(const std::string& text);
int parseRounds(const std::string& text);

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
