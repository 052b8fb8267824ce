#include "algorithms/common/factors/bidiagonal_qr.h"
#include "algorithms/common/factors/host_bidiag.h"
#include "algorithms/common/factors/witnessed.h"
#include "core/base/rounding.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

/// Rotations mix columns but never rows, so a strip of rows takes many sweeps while it is in the cache.
constexpr std::size_t stripRows = 64;
constexpr std::size_t rotationsAtOnce = std::size_t{1} << 15;

template <typename T>
SPEEDLAB_VECTORISED void rotateStrip(T* strip, std::size_t stride, std::size_t rows, const Sweeps& sweeps,
                                     std::size_t side) {
    const double* rotation = sweeps.rotations[side].data();
    for (const Sweeps::Span span : sweeps.spans) {
        for (std::int32_t j = span.first; j < span.last; ++j, rotation += 2) {
            const auto c = static_cast<T>(rotation[0]);
            const auto s = static_cast<T>(rotation[1]);
            T* x = strip + j * stride;
            T* y = x + stride;
#pragma omp simd
            for (std::size_t i = 0; i < rows; ++i) {
                const T rotated = c * x[i] + s * y[i];
                y[i] = c * y[i] - s * x[i];
                x[i] = rotated;
            }
        }
    }
}

class SvdLoops : public BidiagLoops {
public:
    using BidiagLoops::BidiagLoops;

private:
    template <typename T>
    void rotate(const Numbers& vectors, const Sweeps& sweeps, std::size_t side, Progress& progress) const {
        const std::size_t length = vectors.size() / problem.n;
        parallelForIfLong(dividedUp(length, stripRows), 3 * stripRows * sweeps.rotations[side].size(),
                          progress, [&](std::size_t first, std::size_t last) {
                              for (std::size_t top = first * stripRows; top < last * stripRows;
                                   top += stripRows) {
                                  vectorised<rotateStrip<T>>(&vectors.as<T>()[top], length,
                                                             std::min(stripRows, length - top), sweeps, side);
                              }
                          });
    }

    template <typename T>
    void diagonalise(Bidiagonal b, Progress& progress) {
        BidiagonalQr qr(std::move(b), epsilonOf(problem.precision));
        while (true) {
            const Sweeps& sweeps = qr.next(rotationsAtOnce);
            if (sweeps.spans.empty()) {
                break;
            }
            if (problem.wantsVectors) {
                rotate<T>(left, sweeps, 0, progress);
                rotate<T>(right, sweeps, 1, progress);
            }
        }

        const std::vector<std::int32_t> order = qr.order();
        const auto place = [&](const Numbers& columns, const Matrix& to, std::size_t j, T sign) {
            const T* column = columns.as<T>().data() + order[j] * to.rows;
            T* target = to.values.as<T>().data() + j;
            for (std::size_t i = 0; i < to.rows; ++i) {
                target[i * to.columns] = sign * column[i];
            }
        };
        for (std::size_t j = 0; j < problem.n; ++j) {
            const double value = qr.diagonal()[order[j]];
            problem.diagonal.as<T>()[j] = static_cast<T>(std::abs(value));
            if (problem.wantsVectors) {
                place(left, problem.left, j, 1);
                place(right, problem.right, j, value < 0 ? -1 : 1);
            }
        }
    }

    void finish(Bidiagonal b, Progress& progress) override {
        if (problem.isSvd()) {
            withReal(problem.precision, [&]<typename T>(T) { diagonalise<T>(std::move(b), progress); });
        } else {
            BidiagLoops::finish(std::move(b), progress);
        }
    }
};

} // namespace

HostVariants svdHostVariants() {
    return loopVariants("svd", "Householder reflectors, then QR sweeps on the bidiagonal matrix",
                        witnessedRunOf<SvdLoops>());
}

} // namespace speedlab
