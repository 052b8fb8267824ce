#pragma once

#include "core/kernel_source.h"

namespace speedlab {

/// The files, and for a folder the .cl files in and below it, in the order of their names. Throws an
/// InputError for a path that does not exist, or if there is no file at all.
std::vector<std::string> findSubmissions(const std::vector<std::string>& paths);

/// Throws an InputError unless it is a plain file of text that is not blank.
KernelSource readSubmission(const std::string& path);

/// Throws an InputError that quotes the line if the source reads any file but ours and the problem's.
void requireOnlyKnownIncludes(const KernelSource& source, const KernelFiles& problemFiles);

} // namespace speedlab
