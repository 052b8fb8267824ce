#include "backends/cuda/runtime/cuda_device.h"

namespace speedlab {

CudaMemory allocateOnDevice(std::size_t bytes) {
    void* address = nullptr;
    // Libraries refuse a null pointer even for an empty array.
    require(cudaMalloc(&address, std::max<std::size_t>(bytes, 1)), "cudaMalloc");
    return {address, cudaFree};
}

CudaDevice::CudaDevice(int ordinal) : ordinal_(ordinal) {
    require(cudaSetDevice(ordinal), "cudaSetDevice");
    require(cudaGetDeviceProperties(&properties_, ordinal), "cudaGetDeviceProperties");
    require(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "cudaStreamCreate");
}

void CudaDevice::finish() const {
    require(cudaGetLastError(), "a kernel's launch");
    require(cudaStreamSynchronize(stream_), "the work on the device");
}

cublasHandle_t CudaDevice::cublas() {
    if (cublas_ == nullptr) {
        // What NVIDIA recommends for Hopper, and more than earlier GPUs need.
        constexpr std::size_t workspaceBytes = std::size_t{32} << 20U;
        cublasWorkspace_ = allocateOnDevice(workspaceBytes);
        SPEEDLAB_NVIDIA(cublasCreate)(&cublas_);
        SPEEDLAB_NVIDIA(cublasSetStream)(cublas_, stream_);
        SPEEDLAB_NVIDIA(cublasSetWorkspace)(cublas_, cublasWorkspace_.get(), workspaceBytes);
        SPEEDLAB_NVIDIA(cublasSetMathMode)(cublas_, CUBLAS_DEFAULT_MATH);
    }
    return cublas_;
}

cusparseHandle_t CudaDevice::cusparse() {
    if (cusparse_ == nullptr) {
        SPEEDLAB_NVIDIA(cusparseCreate)(&cusparse_);
        SPEEDLAB_NVIDIA(cusparseSetStream)(cusparse_, stream_);
    }
    return cusparse_;
}

cusolverDnHandle_t CudaDevice::cusolver() {
    if (cusolver_ == nullptr) {
        SPEEDLAB_NVIDIA(cusolverDnCreate)(&cusolver_);
        SPEEDLAB_NVIDIA(cusolverDnSetStream)(cusolver_, stream_);
    }
    return cusolver_;
}

} // namespace speedlab
