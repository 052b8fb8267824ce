#pragma once

#include "io/image/bmp/bmp_header.h"

namespace speedlab::bmp {

/// Decodes RLE4, RLE8 or RLE24. Pixels that the file skips are transparent.
Image readRuns(const Bytes& file, const Header& header, Reading& reading);

} // namespace speedlab::bmp
