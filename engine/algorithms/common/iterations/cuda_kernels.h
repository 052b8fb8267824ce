#pragma once

#include "algorithms/common/iterations/cg_scalars.h"

#include <cuda_runtime_api.h>

#include <cstddef>

namespace speedlab {

/// What the solvers need besides cuBLAS and cuSPARSE, for T float or double. Every pointer is the device's.
template <typename T>
struct SolverKernels {
    /// deriveScalars()
    void derive(CgStage stage, const CgRule& rule, T* scalars, T* record) const;
    /// p = z + beta p
    void redirect(const T* beta, const T* z, T* p) const;
    /// z = m r, element by element
    void precondition(const T* m, const T* r, T* z) const;
    /// Jacobi's x += r / diagonal, if `square` is above the target.
    void correct(const T* square, T target, const T* r, const T* diagonal, T* x) const;

    cudaStream_t stream;
    /// The vectors' length.
    std::size_t n;
};

} // namespace speedlab
