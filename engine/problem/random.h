#pragma once

#include "core/data.h"

#include <cstdint>

namespace speedlab {

/// SplitMix64. The standard library's distributions differ between platforms, and a seed must not.
class Random {
public:
    /// Each operand of a task takes a stream of its own.
    Random(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed) + stream)) {}

    std::uint64_t bits() { return mixed(state_ += increment); }
    /// This stream as it will be after that many draws, so that threads can each generate a range of it.
    Random ahead(std::uint64_t draws) const {
        Random later = *this;
        later.state_ += draws * increment;
        return later;
    }
    /// In [0, 1).
    double unit() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
    /// In [0, bound), for a bound of at most 2³².
    std::uint64_t below(std::uint64_t bound) { return (bits() >> 32) * bound >> 32; }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static std::uint64_t mixed(std::uint64_t value) {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    std::uint64_t state_;
};

/// Uniform in [low, 1), and for u32 over all its values. The f32 matrix is the f64 one, rounded.
Matrix randomMatrix(std::size_t rows, std::size_t columns, Precision precision, Random random,
                    double low = -1);
/// Opaque noise.
Image randomImage(std::size_t width, std::size_t height, Random random);

/// Sets every byte, which makes floating-point numbers NaN.
void poison(const Numbers& numbers);

} // namespace speedlab
