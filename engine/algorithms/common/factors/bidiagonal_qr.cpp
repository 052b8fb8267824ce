#include "algorithms/common/factors/bidiagonal_qr.h"

#include "core/base/errors.h"

#include <algorithm>
#include <numeric>

namespace speedlab {
namespace {

struct Givens {
    double c;
    double s;
    double length;
};

/// The Givens rotation that maps (x, y) to (length, 0), which is added to `record`.
Givens rotationOf(double x, double y, std::vector<double>& record) {
    const double squares = x * x + y * y;
    const double length = squares > 1e-280 ? std::sqrt(squares) : std::hypot(x, y);
    const Givens rotation = length > 1e-300 ? Givens{x / length, y / length, length} : Givens{1, 0, x};
    record.push_back(rotation.c);
    record.push_back(rotation.s);
    return rotation;
}

} // namespace

BidiagonalQr::BidiagonalQr(Bidiagonal b, double epsilon)
    : negligible_(epsilon * b.largestEntry()), last_(b.diagonal.size() - 1),
      sweepsLeft_(30 * b.diagonal.size()) {
    d_ = std::move(b.diagonal);
    e_ = std::move(b.off);
}

/// The singular value of the last 2 × 2 block that is nearer to its corner.
double BidiagonalQr::shift() const {
    const double f = std::abs(d_[last_ - 1]);
    const double g = e_[last_ - 1];
    const double h = std::abs(d_[last_]);
    const double larger = (std::hypot(f + h, g) + std::hypot(f - h, g)) / 2;
    return h > std::hypot(f, g) ? larger : f * h / larger;
}

/// A rotation from the right makes a bulge below the diagonal, and the others chase it off the end.
void BidiagonalQr::sweepWithShift(std::size_t first) {
    const double sigma = shift();
    double x = (d_[first] - sigma) * (d_[first] + sigma);
    double bulge = d_[first] * e_[first];
    for (std::size_t i = first; i < last_; ++i) {
        const Givens right = rotationOf(x, bulge, sweeps_.rotations[1]);
        if (i > first) {
            e_[i - 1] = right.length;
        }
        const double beside = right.c * e_[i] - right.s * d_[i];
        const double below = right.c * d_[i + 1];
        const Givens left =
            rotationOf(right.c * d_[i] + right.s * e_[i], right.s * d_[i + 1], sweeps_.rotations[0]);
        d_[i] = left.length;
        d_[i + 1] = left.c * below - left.s * beside;
        x = left.c * beside + left.s * below;
        bulge = left.s * e_[i + 1];
        e_[i + 1] *= left.c;
    }
    e_[last_ - 1] = x;
}

/// Demmel and Kahan's form has no subtraction, so it carries a zero on the diagonal exactly to the end.
void BidiagonalQr::sweepWithoutShift(std::size_t first) {
    Givens right{1, 0, 0};
    Givens left{1, 0, 0};
    for (std::size_t i = first; i < last_; ++i) {
        right = rotationOf(d_[i] * right.c, e_[i], sweeps_.rotations[1]);
        if (i > first) {
            e_[i - 1] = left.s * right.length;
        }
        left = rotationOf(left.c * right.length, d_[i + 1] * right.s, sweeps_.rotations[0]);
        d_[i] = left.length;
    }
    const double corner = d_[last_] * right.c;
    e_[last_ - 1] = corner * left.s;
    d_[last_] = corner * left.c;
}

const Sweeps& BidiagonalQr::next(std::size_t rotations) {
    sweeps_.spans.clear();
    sweeps_.rotations[0].clear();
    sweeps_.rotations[1].clear();
    while (last_ > 0 && sweeps_.rotations[0].size() < 2 * rotations) {
        std::size_t first = last_;
        while (first > 0 && std::abs(e_[first - 1]) > negligible_) {
            --first;
        }
        if (first > 0) {
            e_[first - 1] = 0;
        }
        if (first == last_) {
            --last_;
            continue;
        }
        if (sweepsLeft_-- == 0) {
            throw Error("the QR iteration on the bidiagonal matrix did not converge");
        }
        bool isSingular = false;
        for (std::size_t i = first; i <= last_; ++i) {
            if (std::abs(d_[i]) <= negligible_) {
                d_[i] = 0;
                isSingular = true;
            }
        }
        isSingular ? sweepWithoutShift(first) : sweepWithShift(first);
        sweeps_.spans.push_back({static_cast<std::int32_t>(first), static_cast<std::int32_t>(last_)});
    }
    return sweeps_;
}

std::vector<std::int32_t> BidiagonalQr::order() const {
    std::vector<std::int32_t> places(d_.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, std::greater{},
                             [this](std::int32_t place) { return std::abs(d_[place]); });
    return places;
}

} // namespace speedlab
