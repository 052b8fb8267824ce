#pragma once

#include "core/data.h"

namespace speedlab {

/// An opaque 1920 × 1080 picture on which turning and filtering show well: smooth colour, a protractor,
/// thin lines, spokes and text. Any thread may call it.
Image testCard();

} // namespace speedlab
