#pragma once

#include "algorithms/common/factors/factor_problem.h"

#include <array>
#include <cstdint>

namespace speedlab {

/// Some sweeps of Givens rotations, to be applied in order to the singular vectors found so far.
/// A rotation (c, s) maps adjacent vectors x and y to c x + s y and c y − s x.
struct Sweeps {
    /// A sweep rotates the vectors first and first + 1, and so on up to last − 1 and last.
    struct Span {
        std::int32_t first;
        std::int32_t last;
    };

    std::vector<Span> spans;
    /// For the left and for the right vectors: c and s of each rotation.
    std::array<std::vector<double>, 2> rotations;
};

/// Golub and Kahan's QR iteration, which makes a bidiagonal matrix diagonal. It hands out its rotations
/// instead of applying them, since that is nearly all the work and suits any device.
class BidiagonalQr {
public:
    /// The entries' squares must be within range. Those below `epsilon` times the largest count as zero.
    BidiagonalQr(Bidiagonal b, double epsilon);

    /// Iterates until it has `rotations` of them or up to n more; none once the matrix is diagonal.
    const Sweeps& next(std::size_t rotations);

    /// At the end: the singular values, unsorted, and negative where the right vector must change its sign.
    const std::vector<double>& diagonal() const { return d_; }
    /// Their places, by falling magnitude.
    std::vector<std::int32_t> order() const;

private:
    double shift() const;
    void sweepWithShift(std::size_t first);
    void sweepWithoutShift(std::size_t first);

    std::vector<double> d_;
    std::vector<double> e_;
    double negligible_;
    /// What lies beyond it is diagonal already.
    std::size_t last_;
    std::size_t sweepsLeft_;
    Sweeps sweeps_;
};

} // namespace speedlab
