#pragma once

#include "problem/algorithm.h"

/// Freivalds' check of a matrix product, at the cost of N².
namespace speedlab {

/// Returns the function that judges a C. Projections on random columns, C X = A (B X), find the suspect rows,
/// and those are computed again element by element.
std::function<Verdict(const Matrix&)> productCheck(const Matrix& a, const Matrix& b, bool generated);

/// Throws InputError if an element of A B overflows the real precision, or if all of them underflow.
void requireProductInRange(const Matrix& a, const Matrix& b);

} // namespace speedlab
