#pragma once

#include "core/data.h"

#include <QImage>

namespace speedlab {

/// Shares the pixels, and keeps them alive.
QImage toQImage(const Image& image);
/// Throws InputError if it is over the limits.
Image fromQImage(const QImage& picture);

} // namespace speedlab
