#pragma once

#include "core/data.h"

namespace speedlab {

constexpr Rgba outlineColour{0x00, 0xe5, 0xff, 0xff};

/// The picture, which may be a reduced one, with a line around all that the k × k windows cover.
/// `corners` has the full size, and is not zero at their top-left corners.
Image outlined(const Image& picture, const Data& corners, std::size_t k);

} // namespace speedlab
