#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// An answer that is off by more than this fraction of its scale is never ok, whatever rounding could do.
constexpr double widestTolerance = 0.01;

/// The place where an answer is furthest from the reference.
struct Mismatch {
    std::string place;
    double expected = 0;
    double found = 0;

    /// "element 3 of y: expected 2, got 2.5"
    std::string text() const;

    /// Ok if error ≤ tolerance, and so never for NaN.
    Verdict judged(double error, double tolerance) const;
    /// Likewise for a worst-case bound, which may exceed widestTolerance. An error between the two proves no
    /// fault and leaves no usable answer, so the point has failed.
    Verdict judgedByWorstCase(double error, double bound, Precision precision) const;
};

/// "row 2, column 0 of the product", counted from 0 as a kernel does.
std::string placeIn(const std::string& matrix, std::size_t row, std::size_t column);

} // namespace speedlab
