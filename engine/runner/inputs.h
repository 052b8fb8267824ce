#pragma once

#include "io/data_files.h"
#include "runner/setup.h"

namespace speedlab {

/// An input that is only named so far.
Input namedInput(const std::string& path);

/// Reads the files that the set-up names, and returns what the user should know of them.
/// Throws an InputError that names the file and the cause.
std::vector<std::string> loadInputs(Setup& setup, const LoadProgress& progress = {});

} // namespace speedlab
