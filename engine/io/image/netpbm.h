#pragma once

#include "core/data.h"
#include "io/files/reading.h"

/// PBM, PGM and PPM, plain or raw. Qt's reader is not used, since it rounds every sample to 8 bits.
namespace speedlab {

bool isNetpbm(std::string_view bytes);
/// Throws the InputError that the header at the start of a file deserves.
void checkNetpbmStart(std::string_view start);
Image readNetpbm(std::string_view bytes, Reading& reading);

} // namespace speedlab
