#pragma once

#include "core/data.h"

#include <string_view>

namespace speedlab {

/// The image turned and mirrored as its EXIF block says. An empty or damaged block leaves it as it is.
Image upright(const Image& image, std::string_view exif);

} // namespace speedlab
