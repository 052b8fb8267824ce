#pragma once

#include "core/data.h"
#include "io/files/reading.h"

namespace speedlab {

bool isWebp(std::string_view bytes);
Image readWebp(std::string_view bytes, Reading& reading);

} // namespace speedlab
