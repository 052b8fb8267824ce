#pragma once

#include "algorithms/convolve/mask.h"
#include "ui/pages/image/operations/explanation.h"

#include <QPoint>

namespace speedlab {

PixelExplanation explainConvolution(const Image& source, const FilterMask& mask, QPoint pixel);

} // namespace speedlab
