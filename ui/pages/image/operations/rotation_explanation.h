#pragma once

#include "ui/pages/image/operations/explanation.h"
#include "ui/pages/image/operations/pixel_trace.h"

namespace speedlab {

PixelExplanation explainRotation(const Image& source, const PixelTrace& trace);

} // namespace speedlab
