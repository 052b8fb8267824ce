#pragma once

#include "backends/opencl/driver/driver.h"
#include "backends/opencl/driver/traits.h"
#include "backends/pyopencl/runtime/python.h"
#include "worker/backend.h"

namespace speedlab {

struct OpenDevice {
    explicit OpenDevice(const std::vector<std::string>& address)
        : handle(deviceAt(address)), traits(handle) {}

    cl::Device handle;
    Traits traits;
};

struct PythonJob {
    const OpenDevice& device;
    const Job& job;
};

using PythonVariants = std::vector<Variant<const PythonJob>>;

} // namespace speedlab
