#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace speedlab {

enum class Precision { F32, F64, U32 };

std::string toText(Precision precision);
/// Throws InputError.
Precision parsePrecision(std::string_view text);

constexpr std::size_t bytesOf(Precision precision) {
    return precision == Precision::F64 ? 8 : 4;
}

/// The distance from 1 to the next number; 0 for u32, which is exact.
double epsilonOf(Precision precision);

template <typename T>
constexpr Precision precisionOf = std::is_same_v<T, float>    ? Precision::F32
                                  : std::is_same_v<T, double> ? Precision::F64
                                                              : Precision::U32;

/// Calls `body` with a zero of the floating-point type that `precision` names: `[&]<typename T>(T) {...}`.
template <typename Body>
decltype(auto) withReal(Precision precision, const Body& body) {
    return precision == Precision::F32 ? body(float{}) : body(double{});
}

/// As withReal, and u32 too.
template <typename Body>
decltype(auto) withType(Precision precision, const Body& body) {
    return precision == Precision::U32 ? body(std::uint32_t{}) : withReal(precision, body);
}

} // namespace speedlab
