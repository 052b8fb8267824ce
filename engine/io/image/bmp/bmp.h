#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

namespace speedlab {

bool isBmp(std::string_view bytes);
Image readBmp(std::string_view bytes, Reading& reading);

/// 24 bits a pixel if it is opaque, else 32 with a V5 header. Throws InputError if BMP cannot hold it.
void writeBmp(QIODevice& file, const Image& image);

} // namespace speedlab
