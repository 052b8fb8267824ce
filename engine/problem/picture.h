#pragma once

#include "core/data.h"

namespace speedlab {

/// At most `side` pixels each way: a reduced image, a heat map from blue (negative) over white to red,
/// or a sparse matrix's pattern, darker where it is denser.
Image pictureOf(const Data& data, std::size_t side = 512);

} // namespace speedlab
