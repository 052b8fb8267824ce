#pragma once

#include <cmath>

#ifdef __CUDACC__
#define SPEEDLAB_ANYWHERE __host__ __device__
#else
#define SPEEDLAB_ANYWHERE
#endif

namespace speedlab {

/// The scalars of conjugate gradients, as places in an array that lies where the vectors do.
struct CgScalar {
    enum Name { Square, Rho, LastRho, Curvature, Alpha, MinusAlpha, Beta, MinusOne, Count };
};

/// What is worked out between two operations on vectors.
enum class CgStage { Start, Length, Direction, Eigenvalue };

struct CgRule {
    /// Once ‖r‖² is no more than this, steps leave x and r alone.
    double idleBelow = 0;
    /// Whether p·Ap ≤ 0 is a breakdown, which shows as a residual of NaN.
    bool needsDefinite = false;
    bool preconditioned = false;
};

/// `record` takes ‖r‖² at the stage Direction, and the Rho and Square that it finds at the stage Eigenvalue.
template <typename T>
SPEEDLAB_ANYWHERE void deriveScalars(CgStage stage, const CgRule& rule, T* scalars, T* record) {
    using S = CgScalar;
    const bool idle = scalars[S::Square] <= static_cast<T>(rule.idleBelow);
    switch (stage) {
    case CgStage::Start:
        scalars[S::MinusOne] = -1;
        scalars[S::LastRho] = 0;
        break;
    case CgStage::Length: {
        const bool broken =
            rule.needsDefinite && !(scalars[S::Curvature] > 0 && scalars[S::Curvature] < INFINITY);
        scalars[S::Alpha] = idle ? 0 : broken ? NAN : scalars[S::LastRho] / scalars[S::Curvature];
        scalars[S::MinusAlpha] = -scalars[S::Alpha];
        break;
    }
    case CgStage::Direction: {
        const T rho = scalars[rule.preconditioned ? S::Rho : S::Square];
        scalars[S::Beta] = idle || scalars[S::LastRho] == 0 ? 0 : rho / scalars[S::LastRho];
        scalars[S::LastRho] = rho;
        if (record != nullptr) {
            *record = scalars[S::Square];
        }
        break;
    }
    case CgStage::Eigenvalue:
        record[0] = scalars[S::Rho];
        record[1] = scalars[S::Square];
        scalars[S::Alpha] = 1 / std::sqrt(scalars[S::Curvature]);
        break;
    }
}

} // namespace speedlab
