#pragma once

#include "algorithms/convolve/mask.h"

#include <QString>

namespace speedlab {

/// A mask as the user has typed it: a row on each line, of numbers or fractions such as 1/9.
struct TypedMask {
    /// With `dividesBySum`, the weights are divided by their sum, unless that is 0.
    /// Throws an InputError that names the line and the cause.
    TypedMask(const QString& text, bool dividesBySum);

    /// What `convolve` takes after the image.
    Input input;
    /// What the weights were divided by.
    double divisor = 1;
};

/// The weights in columns, to three significant digits.
QString maskText(const FilterMask& mask);

} // namespace speedlab
