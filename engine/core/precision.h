#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace speedlab {

enum class Precision { F32, F64, U32 };

std::string toText(Precision precision);
/// Throws InputError.
Precision parsePrecision(std::string_view text);

/// Its name in OpenCL C.
const char* kernelTypeOf(Precision precision);

/// The distance from 1 to the next number; 0 for u32, which is exact.
double epsilonOf(Precision precision);

/// It has no value for any other type.
template <typename T>
extern const Precision precisionOf;
template <>
inline constexpr Precision precisionOf<float> = Precision::F32;
template <>
inline constexpr Precision precisionOf<double> = Precision::F64;
template <>
inline constexpr Precision precisionOf<std::uint32_t> = Precision::U32;

/// Calls `body` with a zero of the floating-point type that `precision` names: `[&]<typename T>(T) {...}`.
template <typename Body>
constexpr decltype(auto) withReal(Precision precision, const Body& body) {
    switch (precision) {
    case Precision::F32:
        return body(float{});
    case Precision::F64:
        return body(double{});
    case Precision::U32:
        break;
    }
    throw std::logic_error("a floating-point precision is needed");
}

/// As withReal, and u32 too.
template <typename Body>
constexpr decltype(auto) withType(Precision precision, const Body& body) {
    return precision == Precision::U32 ? body(std::uint32_t{}) : withReal(precision, body);
}

constexpr std::size_t bytesOf(Precision precision) {
    return withType(precision, []<typename T>(T) { return sizeof(T); });
}

} // namespace speedlab
