#include "backends/cuda/runtime/failures.h"

#include "backends/cuda/runtime/libraries.h"
#include "core/base/errors.h"

namespace speedlab {
namespace {

[[noreturn]] void fail(const char* call, std::string_view reason, bool outOfMemory, bool unsupported) {
    if (outOfMemory) {
        throw Unsupported("too large for the device: {} ran out of memory", call);
    }
    if (unsupported) {
        throw Unsupported("{} does not support this job: {}", call, reason);
    }
    throw Error("{} failed: {}", call, reason);
}

/// cuSOLVER has no function for this.
std::string describe(cusolverStatus_t status) {
    switch (status) {
    case CUSOLVER_STATUS_NOT_INITIALIZED:
        return "the library could not be started";
    case CUSOLVER_STATUS_INVALID_VALUE:
        return "an argument is out of range";
    case CUSOLVER_STATUS_EXECUTION_FAILED:
        return "a kernel could not be run";
    case CUSOLVER_STATUS_INTERNAL_ERROR:
        return "an internal error";
    default:
        return fmt::format("status {}", static_cast<int>(status));
    }
}

} // namespace

void require(cudaError_t status, const char* call) {
    if (status != cudaSuccess) {
        // Otherwise the next job's check of its launches would find it.
        cudaGetLastError();
        if (status == cudaErrorUnsupportedPtxVersion) {
            throw Unsupported(
                "this build has no machine code for the GPU, and the driver is too old to compile "
                "its PTX: update the driver, or build with -DCMAKE_CUDA_ARCHITECTURES=native");
        }
        fail(call, fmt::format("{} ({})", cudaGetErrorString(status), cudaGetErrorName(status)),
             status == cudaErrorMemoryAllocation, status == cudaErrorNoKernelImageForDevice);
    }
}

void require(cublasStatus_t status, const char* call) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        fail(call, SPEEDLAB_FUNCTION(cublasLibrary().load(), cublasGetStatusString)(status),
             status == CUBLAS_STATUS_ALLOC_FAILED, status == CUBLAS_STATUS_NOT_SUPPORTED);
    }
}

void require(cusparseStatus_t status, const char* call) {
    if (status != CUSPARSE_STATUS_SUCCESS) {
        fail(call, SPEEDLAB_FUNCTION(cusparseLibrary().load(), cusparseGetErrorString)(status),
             status == CUSPARSE_STATUS_ALLOC_FAILED, status == CUSPARSE_STATUS_NOT_SUPPORTED);
    }
}

void require(cusolverStatus_t status, const char* call) {
    if (status != CUSOLVER_STATUS_SUCCESS) {
        fail(call, describe(status), status == CUSOLVER_STATUS_ALLOC_FAILED,
             status == CUSOLVER_STATUS_NOT_SUPPORTED);
    }
}

} // namespace speedlab
