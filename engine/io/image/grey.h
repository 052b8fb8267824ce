#pragma once

#include "core/data.h"

namespace speedlab {

/// An image as it is. A matrix in grey: black at 0 and white at 1, or at its extremes if they lie beyond.
/// Throws InputError if it is over the limits of an image, or not finite.
Image toImage(const Data& data);

} // namespace speedlab
