#pragma once

#include "core/data.h"

#include <optional>

namespace speedlab {

/// At most `side` pixels each way: a reduced image, a heat map from blue (negative) over white to red,
/// or a sparse matrix's pattern, darker where it is denser.
Image pictureOf(const Data& data, std::size_t side = 512);

/// Of the finite elements that the heat map shows; empty for data whose picture is none.
std::optional<ValueRange> heatRangeOf(const Data& data, std::size_t side = 512);
/// A value's colour in a heat map of that range.
Rgba heatColour(double value, ValueRange range);

} // namespace speedlab
