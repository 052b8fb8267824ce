#pragma once

#include "core/data.h"

/// What the views of answers prepare. All of it takes time in step with the data, so it belongs on another
/// thread than the window's.
namespace speedlab {

/// Grey, black at 0 and white at 1, for what is a picture's brightness; else a heat map.
Image shownAs(const Data& data, bool isBrightness);

/// The operands whose product is the best approximation of that rank: the first columns of U, each times its
/// singular value, and those of V, transposed.
std::pair<Matrix, Matrix> leadingFactors(const Matrix& u, const Matrix& singularValues, const Matrix& v,
                                         std::size_t rank);

constexpr Rgba outlineColour{0x00, 0xe5, 0xff, 0xff};

/// The picture, which may be a reduced one, with a line around all that the k × k windows cover.
/// `corners` has the full size, and is not zero at their top-left corners.
Image outlined(const Image& picture, const Data& corners, std::size_t k);

} // namespace speedlab
