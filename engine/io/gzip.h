#pragma once

#include "io/reading.h"

namespace speedlab {

bool isGzip(std::string_view bytes);
/// The first `count` unpacked bytes, or all if there are fewer.
std::string gunzipStart(std::string_view bytes, std::size_t count);
/// Throws an InputError if it unpacks to more than `limit` bytes.
std::string gunzip(std::string_view bytes, std::size_t limit, Reading& reading);

} // namespace speedlab
