#include "algorithms/common/iterations/cuda_kernels.h"

#include "core/base/rounding.h"

namespace speedlab {
namespace {

constexpr unsigned threads = 256;

template <typename Body>
__global__ void forEach(size_t n, Body body) {
    if (const size_t i = size_t{blockIdx.x} * threads + threadIdx.x; i < n) {
        body(i);
    }
}

template <typename Body>
void launch(cudaStream_t stream, size_t n, const Body& body) {
    forEach<<<static_cast<unsigned>(dividedUp(n, threads)), threads, 0, stream>>>(n, body);
}

template <typename T>
__global__ void deriveOnDevice(CgStage stage, CgRule rule, T* scalars, T* record) {
    deriveScalars(stage, rule, scalars, record);
}

template <typename T>
struct Redirect {
    const T* beta;
    const T* z;
    T* p;

    __device__ void operator()(size_t i) const { p[i] = z[i] + *beta * p[i]; }
};

template <typename T>
struct Precondition {
    const T* m;
    const T* r;
    T* z;

    __device__ void operator()(size_t i) const { z[i] = m[i] * r[i]; }
};

template <typename T>
struct Correct {
    const T* square;
    T target;
    const T* r;
    const T* diagonal;
    T* x;

    __device__ void operator()(size_t i) const {
        if (*square > target) {
            x[i] += r[i] / diagonal[i];
        }
    }
};

} // namespace

template <typename T>
void SolverKernels<T>::derive(CgStage stage, const CgRule& rule, T* scalars, T* record) const {
    deriveOnDevice<<<1, 1, 0, stream>>>(stage, rule, scalars, record);
}

template <typename T>
void SolverKernels<T>::redirect(const T* beta, const T* z, T* p) const {
    launch(stream, n, Redirect<T>{beta, z, p});
}

template <typename T>
void SolverKernels<T>::precondition(const T* m, const T* r, T* z) const {
    launch(stream, n, Precondition<T>{m, r, z});
}

template <typename T>
void SolverKernels<T>::correct(const T* square, T target, const T* r, const T* diagonal, T* x) const {
    launch(stream, n, Correct<T>{square, target, r, diagonal, x});
}

template struct SolverKernels<float>;
template struct SolverKernels<double>;

} // namespace speedlab
