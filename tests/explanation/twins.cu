// The teaching kernels, compiled unchanged as CUDA, so that Nsight Compute can count what `speedlab explain`
// models. docs/explain.md has the commands and the results.
#include <cstdio>

#define COMMON_REAL
#define UNROLLED _Pragma("unroll")
#define barrier(fence) __syncthreads()
#define get_local_id(axis) ((axis) == 0 ? threadIdx.x : threadIdx.y)
#define get_local_size(axis) ((axis) == 0 ? blockDim.x : blockDim.y)
#define get_group_id(axis) ((axis) == 0 ? blockIdx.x : blockIdx.y)
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
#define kernel __device__ __forceinline__
#define global
using real = float;
using uint = unsigned;

#define local __shared__
#define TILE 32
namespace transposeNaive {
#include "transpose/naive.cl"
}
namespace transposeLocal {
#include "transpose/local.cl"
}
namespace transposePadded {
#include "transpose/padded.cl"
}
#undef TILE

#define TILE 16
#define ITEM 8
namespace gemmNaive {
#include "gemm/naive.cl"
}
namespace gemmLocal {
#include "gemm/local.cl"
}
namespace gemmRegisters {
#include "gemm/registers.cl"
}
#undef local

// These take their local memory as an argument.
#define local
namespace reduceNaive {
#include "reduce/naive.cl"
}
namespace reduceStrided {
#include "reduce/strided.cl"
}
namespace reduceSequential {
#include "reduce/sequential.cl"
}
#undef local
#undef global

constexpr int reduceGroup = 256;

template <auto body, typename... Arguments>
__global__ void twin(Arguments... arguments) {
    body(arguments...);
}

template <auto body>
__global__ void twinWithScratch(int count, const real* x, real* partialSums) {
    __shared__ real scratch[reduceGroup];
    body(count, x, partialSums, scratch);
}

int main() {
    constexpr int elements = 128 * 128;
    real* a = nullptr;
    cudaMalloc(&a, 3 * elements * sizeof(real));
    cudaMemset(a, 0, 3 * elements * sizeof(real));
    real* b = a + elements;
    real* c = b + elements;

    twin<transposeNaive::transpose><<<dim3(4, 4), dim3(16, 16)>>>(64, 64, a, c);
    twin<transposeNaive::transpose><<<dim3(5, 5), dim3(16, 16)>>>(67, 67, a, c);
    twin<transposeLocal::transpose><<<dim3(2, 2), dim3(32, 8)>>>(64, 64, a, c);
    twin<transposePadded::transpose><<<dim3(2, 2), dim3(32, 8)>>>(64, 64, a, c);
    twinWithScratch<reduceNaive::reduce><<<1, reduceGroup>>>(reduceGroup, a, c);
    twinWithScratch<reduceStrided::reduce><<<1, reduceGroup>>>(reduceGroup, a, c);
    twinWithScratch<reduceSequential::reduce><<<1, reduceGroup>>>(reduceGroup, a, c);
    twin<gemmNaive::gemm><<<dim3(8, 8), dim3(16, 16)>>>(128, 128, 16, a, b, c);
    twin<gemmLocal::gemm><<<dim3(8, 8), dim3(16, 16)>>>(128, 128, 16, a, b, c);
    twin<gemmRegisters::gemm><<<1, dim3(16, 16)>>>(128, 128, 16, a, b, c);

    const cudaError_t outcome = cudaDeviceSynchronize();
    std::puts(cudaGetErrorString(outcome));
    return outcome == cudaSuccess ? 0 : 1;
}
