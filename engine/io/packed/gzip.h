#pragma once

#include "io/files/reading.h"
#include "io/packed/unpacked.h"

namespace speedlab {

bool isGzip(std::string_view bytes);
/// Through zlib, since libarchive does not verify gzip's checksum.
std::string gunzip(std::string_view bytes, Unpacked content, Reading& reading);

} // namespace speedlab
