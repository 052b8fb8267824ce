#include "algorithms/common/factors/host_bidiag.h"

#include <algorithm>
#include <limits>

namespace speedlab {
namespace {

template <typename T>
double innerProduct(const T* x, const T* y, std::size_t count) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < count; ++i) {
        sum += double{x[i]} * y[i];
    }
    return sum;
}

template <typename T>
void addMultiple(T factor, const T* x, T* y, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        y[i] += factor * x[i];
    }
}

/// The Householder reflector I − tau v vᵀ maps a vector to (beta, 0, 0, ...).
struct Reflector {
    double beta;
    double tau;
};

/// Replaces x by v, which starts with 1.
template <typename T>
SPEEDLAB_VECTORISED Reflector makeReflector(T* x, std::size_t count) {
    const double head = std::exchange(x[0], T{1});
    const double tail = innerProduct(x + 1, x + 1, count - 1);
    // The matrix is scaled to about 1, so what would underflow here is far below its rounding errors.
    if (tail < std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon()) {
        return {head, 0};
    }
    const double beta = -std::copysign(std::sqrt(head * head + tail), head);
    for (std::size_t i = 1; i < count; ++i) {
        x[i] = static_cast<T>(x[i] / (head - beta));
    }
    return {beta, (beta - head) / beta};
}

/// `count` columns of `length` numbers, `stride` apart.
template <typename T>
struct Block {
    T* start;
    std::size_t stride;
    std::size_t length;
    std::size_t count;
};

/// block = (I − tau u uᵀ) block
template <typename T>
SPEEDLAB_VECTORISED void reflectColumns(Block<T> block, const T* u, double tau) {
    for (std::size_t j = 0; j < block.count; ++j) {
        T* column = block.start + j * block.stride;
        addMultiple(static_cast<T>(-tau * innerProduct(u, column, block.length)), u, column, block.length);
    }
}

/// block = block (I − tau v vᵀ), with `product` as scratch for block v.
template <typename T>
SPEEDLAB_VECTORISED void reflectRows(Block<T> block, const T* v, double tau, T* product) {
    std::fill_n(product, block.length, T{0});
    for (std::size_t j = 0; j < block.count; ++j) {
        addMultiple(v[j], block.start + j * block.stride, product, block.length);
    }
    for (std::size_t j = block.count; j-- > 0;) {
        addMultiple(static_cast<T>(-tau * v[j]), product, block.start + j * block.stride, block.length);
    }
}

} // namespace

BidiagLoops::BidiagLoops(const Job& job, FactorProblem& factors)
    : HostRun(job), problem(factors), left(factors.precision, factors.left.values.size()),
      right(factors.precision, factors.right.values.size()),
      columns_(factors.precision, factors.m * factors.n),
      rightReflectors_(factors.precision, factors.n * (factors.wantsVectors ? factors.n : 1)),
      leftTaus_(factors.n), rightTaus_(factors.n - 1) {}

void BidiagLoops::parallelForIfLong(std::size_t count, std::size_t cost, Progress& progress,
                                    const RangeBody& body) const {
    constexpr std::size_t worthATeam = std::size_t{1} << 18;
    if (count * cost < worthATeam) {
        body(0, count);
    } else {
        parallelFor(count, cost, progress, body);
    }
}

template <typename T>
Bidiagonal BidiagLoops::reduce(Progress& progress) {
    const std::size_t m = problem.m;
    const std::size_t n = problem.n;
    Bidiagonal b{std::vector<double>(n), std::vector<double>(n)};
    std::vector<T> product(m);
    for (std::size_t k = 0; k < n; ++k) {
        T* u = &columns_.as<T>()[k * m + k];
        const Reflector down = vectorised<makeReflector<T>>(u, m - k);
        b.diagonal[k] = down.beta;
        leftTaus_[k] = down.tau;
        const std::size_t rest = n - k - 1;
        if (rest == 0) {
            break;
        }
        T* corner = u + m;
        parallelForIfLong(rest, 4 * (m - k), progress, [&](std::size_t first, std::size_t last) {
            vectorised<reflectColumns<T>>(Block<T>{corner + first * m, m, m - k, last - first}, u,
                                          leftTaus_[k]);
        });

        T* v = &rightReflectors_.as<T>()[(problem.wantsVectors ? k * n : 0) + k + 1];
        for (std::size_t j = 0; j < rest; ++j) {
            v[j] = corner[j * m];
        }
        const Reflector across = vectorised<makeReflector<T>>(v, rest);
        b.off[k] = across.beta;
        rightTaus_[k] = across.tau;
        // One band of rows for each thread: narrower ones would break the columns into short pieces.
        const auto bands = static_cast<std::size_t>(threads());
        const std::size_t rows = m - k - 1;
        parallelForIfLong(bands, 4 * rest * rows / bands, progress, [&](std::size_t first, std::size_t last) {
            const std::size_t top = rows * first / bands;
            vectorised<reflectRows<T>>(Block<T>{corner + 1 + top, m, rows * last / bands - top, rest}, v,
                                       rightTaus_[k], &product[top]);
        });
    }
    return b;
}

/// Applies the reflectors to the identity, the last one first. Reflector k starts at row k + offset.
template <typename T>
void BidiagLoops::formVectors(const Numbers& reflectors, const std::vector<double>& taus, std::size_t offset,
                              const Numbers& vectors, Progress& progress) const {
    const std::span<T> q = vectors.as<T>();
    const std::size_t length = q.size() / problem.n;
    std::ranges::fill(q, T{0});
    for (std::size_t j = 0; j < problem.n; ++j) {
        q[j * length + j] = 1;
    }
    for (std::size_t k = taus.size(); k-- > 0;) {
        const std::size_t start = k + offset;
        parallelForIfLong(problem.n - start, 4 * (length - start), progress,
                          [&](std::size_t first, std::size_t last) {
                              vectorised<reflectColumns<T>>(Block<T>{&q[(start + first) * length + start],
                                                                     length, length - start, last - first},
                                                            &reflectors.as<T>()[k * length + start], taus[k]);
                          });
    }
}

void BidiagLoops::execute(Progress& progress) {
    const int exponent = problem.copyScaledColumns(columns_);
    withReal(problem.precision, [&]<typename T>(T) {
        Bidiagonal b = reduce<T>(progress);
        if (problem.wantsVectors) {
            formVectors<T>(columns_, leftTaus_, 0, left, progress);
            formVectors<T>(rightReflectors_, rightTaus_, 1, right, progress);
        }
        finish(std::move(b), progress);
    });
    problem.unscale(exponent);
}

void BidiagLoops::finish(Bidiagonal b, Progress& /*progress*/) {
    withReal(problem.precision, [&]<typename T>(T) {
        std::ranges::copy(b.diagonal, problem.diagonal.as<T>().begin());
        std::copy_n(b.off.begin(), problem.n - 1, problem.offDiagonal.as<T>().begin());
    });
    if (problem.wantsVectors) {
        copyFromColumns(left, problem.left);
        copyFromColumns(right, problem.right);
    }
}

} // namespace speedlab
