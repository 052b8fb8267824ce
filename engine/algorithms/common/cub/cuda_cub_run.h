#pragma once

#include "algorithms/common/cub/cuda_cub_version.h"
#include "backends/cuda/runtime/cuda_run.h"

namespace speedlab {

/// A run that is one call of CUB, whose workspace is allocated once.
class CubRun : public CudaRun {
protected:
    using CudaRun::CudaRun;

    /// With no workspace, it only says how large that must be.
    virtual cudaError_t callCub(void* workspace, std::size_t& bytes) const = 0;

    /// For the end of the constructor.
    void prepareCub() {
        noteLibrary(cubVersion());
        std::size_t bytes = 0;
        require(callCub(nullptr, bytes), "CUB");
        workspace_ = allocate(bytes);
    }

private:
    void enqueue(Progress& /*progress*/) final {
        require(callCub(workspace_.address, workspace_.bytes), "CUB");
    }

    DeviceArray workspace_;
};

} // namespace speedlab
