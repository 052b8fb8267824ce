#pragma once

#include "backends/cuda/runtime/cuda_run.h"

/// The parts of CUDA's table.
namespace speedlab {

CudaVariants rotateWithNpp();
CudaVariants gemmWithCuda();
CudaVariants basicsWithCuda();
CudaVariants spmvWithCuda();
CudaVariants jacobiWithCuda();
CudaVariants cgWithCuda();
CudaVariants svdWithCuda();
CudaVariants nmfWithCuda();

} // namespace speedlab
