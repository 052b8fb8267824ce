#pragma once

#include "core/data.h"
#include "io/files/reading.h"

namespace speedlab {

bool isJpeg(std::string_view bytes);
Image readJpeg(std::string_view bytes, Reading& reading);

} // namespace speedlab
