#pragma once

#include "backends/cuda/runtime/libraries.h"

#include <memory>

namespace speedlab {

/// Memory from the CUDA runtime, which is freed with the last copy.
using CudaMemory = std::shared_ptr<void>;

/// Throws Unsupported if the device lacks the memory.
CudaMemory allocateOnDevice(std::size_t bytes);

/// An open GPU with one stream, and the libraries' handles on that stream. They last as long as the process.
class CudaDevice {
public:
    explicit CudaDevice(int ordinal);

    int ordinal() const { return ordinal_; }
    const cudaDeviceProp& properties() const { return properties_; }
    cudaStream_t stream() const { return stream_; }
    /// Waits for the stream. Throws if a launch was refused or a kernel failed.
    void finish() const;

    /// In true f32 and f64: TF32 and emulation are off.
    cublasHandle_t cublas();
    cusparseHandle_t cusparse();
    cusolverDnHandle_t cusolver();

private:
    int ordinal_;
    cudaDeviceProp properties_{};
    cudaStream_t stream_ = nullptr;
    cublasHandle_t cublas_ = nullptr;
    CudaMemory cublasWorkspace_;
    cusparseHandle_t cusparse_ = nullptr;
    cusolverDnHandle_t cusolver_ = nullptr;
};

} // namespace speedlab
