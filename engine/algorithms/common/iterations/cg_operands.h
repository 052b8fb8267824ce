#pragma once

#include "algorithms/common/iterations/cg_scalars.h"
#include "algorithms/common/iterations/convergence.h"
#include "core/array.h"

namespace speedlab {

/// What the steps of conjugate gradients work on, in cg or in NAS CG.
struct CgOperands {
    /// Of each of NAS CG's outer iterations.
    static constexpr std::size_t innerSteps = 25;

    CgRule rule{};
    /// cg's start, or the first x of NAS CG.
    Numbers given;

    /// These four are cg's. NAS CG has no `convergence`, and keeps b and x to itself.
    Convergence* convergence = nullptr;
    Numbers b{};
    Numbers x{};
    Numbers preconditioner{};

    /// These two are NAS CG's.
    std::size_t outerIterations = 0;
    Numbers figures{};
};

} // namespace speedlab
