#pragma once

#include "problem/checks/expected_sum.h"

namespace speedlab {

/// What sums of T are kept in on the host: in f32, a sum of 2²⁴ ones no longer notices the next one.
template <typename T>
using RunningSum = std::conditional_t<std::is_integral_v<T>, T, double>;

/// The vector that reduce and scan add up. docs/algorithms/reduce.md derives when its sums are exact.
struct Summands {
    /// Throws InputError if a file's sum overflows or underflows.
    explicit Summands(const Task& task);

    Matrix x;
    /// No order of the additions rounds anything, so an answer must be right to the last bit.
    bool areExact = true;
    /// In u32 it has only its value, which has wrapped.
    ExpectedSum total;
};

} // namespace speedlab
