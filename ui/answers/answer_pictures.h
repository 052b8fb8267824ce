#pragma once

#include "core/data.h"

#include <optional>

/// What the views of answers prepare. All of it takes time in step with the data, so it belongs on another
/// thread than the window's.
namespace speedlab {

/// Grey, black at 0 and white at 1, for what is a picture's brightness; else a heat map.
Image shownAs(const Data& data, bool isBrightness);
/// What the colours of that picture span, if it is a heat map.
std::optional<ValueRange> shownRangeOf(const Data& data, bool isBrightness);

/// The operands whose product is the best approximation of that rank: the first columns of U, each times its
/// singular value, and those of V, transposed.
std::pair<Matrix, Matrix> leadingFactors(const Matrix& u, const Matrix& singularValues, const Matrix& v,
                                         std::size_t rank);

} // namespace speedlab
