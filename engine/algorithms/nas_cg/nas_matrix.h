#pragma once

#include "core/data.h"

#include <string_view>
#include <vector>

/// The input of the CG kernel of the NAS Parallel Benchmarks (NPB 3.4).
namespace speedlab {

struct NasClass {
    std::string_view name;
    std::size_t n;
    /// The random entries of each sparse vector.
    std::size_t k;
    std::size_t iterations;
    double shift;
    /// As published.
    double zeta;
};

/// S, W, A, B or C. Throws InputError.
const NasClass& nasClass(std::string_view name);

/// s ← 5¹³ s mod 2⁴⁶
struct NasRandom {
    std::uint64_t state = 314159265;

    double draw() {
        state = state * 1220703125 % (std::uint64_t{1} << 46);
        return static_cast<double>(state) * 0x1p-46;
    }
};

struct NasEntry {
    std::int32_t position;
    double value;
};

/// The n sparse vectors vᵢ, from a generator at its seed.
std::vector<std::vector<NasEntry>> nasVectors(const NasClass& size, NasRandom& random);

/// Σ wᵢ vᵢ vᵢᵀ + (0.1 − shift) I, with wᵢ = 0.1^(i/n). It is negative definite, and symmetric up to rounding.
SparseMatrix nasMatrix(const NasClass& size);

} // namespace speedlab
