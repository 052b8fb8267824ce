#pragma once

#include "core/data.h"

#include <QImage>

namespace speedlab {

/// A part of a picture at another size, for the screen. Each pixel averages at most 4 × 4 samples, so that,
/// unlike with QImage::scaled, the cost does not grow with the picture. Enlarged pixels stay square.
/// A draft takes a quarter of the samples.
QImage resampled(const Image& picture, const QRectF& part, QSize size, bool isDraft);

} // namespace speedlab
