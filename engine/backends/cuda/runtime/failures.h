#pragma once

#include "backends/cuda/runtime/api.h"

/// Each throws unless the status is success: Unsupported if the job is too large or beyond the library, else
/// Error. `call` names what returned it.
namespace speedlab {

void require(cudaError_t status, const char* call);
void require(cublasStatus_t status, const char* call);
void require(cusparseStatus_t status, const char* call);
void require(cusolverStatus_t status, const char* call);

} // namespace speedlab
