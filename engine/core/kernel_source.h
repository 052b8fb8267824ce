#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The OpenCL C that the programs carry, and what users make of it.
namespace speedlab {

constexpr std::size_t maxKernelBytes = 1 << 20;

/// Texts by their paths.
using KernelFiles = std::map<std::string, std::string, std::less<>>;

struct KernelSource {
    /// What the compiler's messages call it, and the label of its series.
    std::string name;
    std::string text;
};

/// The file at that path below kernels/. Throws InputError.
KernelSource stockKernel(const std::string& path);

/// A stock kernel as one file to read and edit: its includes are filled in, but for those from common/.
std::string editableKernel(const std::string& path);

/// What a driver is given: every include filled in, and #line directives that keep messages at their lines.
/// A problem's files come before ours. Throws InputError if it grows beyond all reason.
std::string compilableKernel(const KernelSource& source, const KernelFiles& problemFiles = {});

/// The names in its lines of the form #include "NAME".
std::vector<std::string> includesIn(std::string_view text);

struct BuildError {
    std::string file;
    int line = 0;
    int column = 0;
    std::string text;
};

/// The errors in a compiler's log, or in the message of a point whose kernel did not build.
std::vector<BuildError> buildErrorsIn(std::string_view log);

} // namespace speedlab
