#pragma once

#include "core/data.h"
#include "io/files/reading.h"

namespace speedlab {

bool isTiff(std::string_view bytes);
Image readTiff(std::string_view bytes, Reading& reading);

} // namespace speedlab
