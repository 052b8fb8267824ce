#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

namespace speedlab {

bool isPng(std::string_view bytes);
Image readPng(std::string_view bytes, Reading& reading);

/// With an alpha channel only if it needs one.
void writePng(QIODevice& file, const Image& image);

} // namespace speedlab
