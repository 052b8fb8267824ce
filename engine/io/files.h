#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

class QIODevice;

namespace speedlab {

/// ".png" for "Chart.PNG"; empty if there is none.
std::string extensionOf(const std::string& path);

/// A whole file of at most `limit` bytes. Throws an InputError that names the file and the cause.
std::string readFile(const std::string& path, std::uint64_t limit);

/// Replaces the file with what `write` produces, or leaves the old one whole.
/// Throws an Error that names the file and the cause.
void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write);
void writeAtomically(const std::string& path, std::string_view content);

/// Throws an InputError unless a file can be made there, so that a long run is not wasted.
void requireWritable(const std::string& path);

} // namespace speedlab
