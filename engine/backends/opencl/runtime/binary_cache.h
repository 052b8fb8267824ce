#pragma once

#include <string>
#include <vector>

/// Compiled programs on disk. A key holds all that a binary depends on: source, options, device and driver.
/// Nothing here fails: what is missing, damaged or unwritable is built again.
namespace speedlab {

using Binary = std::vector<unsigned char>;

/// Empty if there is none.
Binary cachedBinary(const std::string& key);
void cacheBinary(const std::string& key, const Binary& binary);

} // namespace speedlab
