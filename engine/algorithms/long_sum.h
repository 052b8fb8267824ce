#pragma once

#include "algorithms/algorithm.h"

#include <limits>

/// The check of a sum of many terms, as in a dot product or a norm.
namespace speedlab {

/// A type with more digits and a wider range than T.
template <typename T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;

/// Σ term(index) over [first, last), in blocks, so that its error hardly grows with the length.
template <typename Term>
long double longSum(std::size_t first, std::size_t last, const Term& term) {
    constexpr std::size_t block = 4096;
    long double total = 0;
    for (; first < last; first += block) {
        decltype(term(first)) part = 0;
        for (std::size_t index = first; index < std::min(first + block, last); ++index) {
            part += term(index);
        }
        total += part;
    }
    return total;
}

struct ExpectedSum {
    long double value = 0;
    /// The sum of the terms' absolute values.
    long double magnitude = 0;
    std::size_t terms = 0;

    /// Allows 10⁻⁵ of the magnitude in f32, at any length, and (64 + √terms) ε of it in f64.
    Verdict judge(const Numbers& found, const std::string& name, const std::string& title) const {
        const auto count = static_cast<double>(terms);
        const bool single = found.precision() == Precision::F32;
        const double tolerance = single ? 1e-5 : (64 + std::sqrt(count)) * epsilonOf(Precision::F64);
        // Terms below the normal range may be flushed to zero.
        const long double underflow =
            count * (single ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min());
        const long double error = std::abs(found.at(0) - value) / (magnitude + underflow / tolerance);
        Verdict verdict = Verdict::bounded(static_cast<double>(error), tolerance, title);
        verdict.values[name] = found.at(0);
        return verdict;
    }
};

} // namespace speedlab
