#pragma once

#include "io/files/reading.h"
#include "io/packed/unpacked.h"

/// Compressed files and archives. All is unpacked in memory.
namespace speedlab {

/// With gzip, bzip2, xz or Zstandard.
bool isCompressed(std::string_view bytes);
std::string decompress(std::string_view bytes, Unpacked content, Reading& reading);

/// ZIP or tar.
bool isArchive(std::string_view bytes);
/// The paths of its files, in their order, without those that a desktop adds and hides.
std::vector<std::string> membersOf(std::string_view archiveBytes);
std::string unpackMember(std::string_view archiveBytes, const std::string& name, Unpacked content,
                         Reading& reading);

} // namespace speedlab
