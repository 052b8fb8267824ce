#pragma once

#include "io/files/reading.h"

namespace speedlab {

/// The file to read among an archive's members, with a note if there are others.
/// Throws an InputError that lists them if none stands out.
std::string chooseMember(const std::vector<std::string>& members, Reading& reading);

} // namespace speedlab
