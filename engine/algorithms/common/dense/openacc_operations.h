#pragma once

#include <cstddef>

namespace speedlab {

/// Gangs add their partial sums to a reduction one at a time, so such a loop gets only enough of them to fill
/// a large GPU.
constexpr int reducingGangs = 256;

/// A matrix that is present on the device, with its element (i, j) at values[i * down + j * across].
template <typename T>
struct StridedMatrix {
    const T* values;
    std::size_t down;
    std::size_t across;
};

/// C = A B, for A of m × k and B of k × n. Consecutive lanes take consecutive columns, so the loads of B are
/// coalesced.
template <typename T>
void multiplyOnDevice(StridedMatrix<T> left, const T* b, T* c, std::size_t m, std::size_t n, std::size_t k) {
    const T* a = left.values;
    const std::size_t down = left.down;
    const std::size_t across = left.across;
#pragma acc parallel loop gang worker vector collapse(2) present(a[0 : m * k], b[0 : k * n], c[0 : m * n])
    for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            T sum = 0;
#pragma acc loop seq
            for (std::size_t p = 0; p < k; ++p) {
                sum += a[i * down + p * across] * b[p * n + j];
            }
            c[i * n + j] = sum;
        }
    }
}

/// C = A Bᵀ, for A of m × k and B of n × k. Each element is a dot product of two rows, which is divided among
/// a vector's lanes.
template <typename T>
void multiplyRowsOnDevice(const T* a, const T* b, T* c, std::size_t m, std::size_t n, std::size_t k) {
#pragma acc parallel loop gang worker collapse(2) present(a[0 : m * k], b[0 : n * k], c[0 : m * n])
    for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            T sum = 0;
#pragma acc loop vector reduction(+ : sum)
            for (std::size_t p = 0; p < k; ++p) {
                sum += a[i * k + p] * b[j * k + p];
            }
            c[i * n + j] = sum;
        }
    }
}

template <typename T>
void copyOnDevice(const T* from, T* to, std::size_t count) {
#pragma acc parallel loop gang worker vector present(from[0 : count], to[0 : count])
    for (std::size_t i = 0; i < count; ++i) {
        to[i] = from[i];
    }
}

} // namespace speedlab
