#include "backends/cuda/runtime/listing.h"

#include "backends/cuda/runtime/failures.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace speedlab {
namespace {

std::string versionText(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

int driverVersion() {
    int version = 0;
    cudaDriverGetVersion(&version);
    return version;
}

std::string whyNoDevice(cudaError_t status) {
    if (driverVersion() == 0) {
        return "no device: NVIDIA's driver is not installed";
    }
    if (status == cudaErrorInsufficientDriver) {
        return fmt::format("no device: NVIDIA's driver knows CUDA {}, and this build needs {}",
                           versionText(driverVersion()), versionText(CUDART_VERSION));
    }
    if (status == cudaSuccess || status == cudaErrorNoDevice) {
        return "no device: NVIDIA's driver finds no GPU";
    }
    return fmt::format("no device: {}", cudaGetErrorString(status));
}

Device describe(int ordinal) {
    cudaDeviceProp gpu{};
    require(cudaGetDeviceProperties(&gpu, ordinal), "cudaGetDeviceProperties");
    const auto megahertzOf = [ordinal](cudaDeviceAttr clock) {
        int kilohertz = 0;
        cudaDeviceGetAttribute(&kilohertz, clock, ordinal);
        return kilohertz / 1000;
    };
    const auto text = [](const char* name, const char* label, const std::string& value) {
        return Property{name, value, "Identity", label, value};
    };
    const auto number = [](const char* name, const char* group, const char* label, int value,
                           const char* unit = "") {
        return Property{name, std::int64_t{value}, group, label, fmt::format("{}{}", value, unit)};
    };
    const auto bytes = [](const char* name, const char* label, std::size_t value) {
        return Property{name, static_cast<std::int64_t>(value), "Memory", label,
                        formatBytes(static_cast<double>(value))};
    };
    const int megahertz = megahertzOf(cudaDevAttrClockRate);
    const auto cacheBytes = static_cast<std::size_t>(gpu.l2CacheSize);
    return {.id = fmt::format("cuda:{}", ordinal),
            .name = gpu.name,
            .backend = "cuda",
            .platform = "CUDA",
            .type = "gpu",
            .driver = "CUDA " + versionText(driverVersion()),
            .cacheBytes = cacheBytes,
            .strength = static_cast<double>(gpu.multiProcessorCount) * megahertz,
            .properties =
                {text("compute_capability", "Compute capability", fmt::format("{}.{}", gpu.major, gpu.minor)),
                 text("driver_version", "CUDA version of the driver", versionText(driverVersion())),
                 text("runtime_version", "CUDA version of this build", versionText(CUDART_VERSION)),
                 text("pci_address", "PCI address",
                      fmt::format("{:04x}:{:02x}:{:02x}", gpu.pciDomainID, gpu.pciBusID, gpu.pciDeviceID)),
                 number("multiprocessors", "Compute", "Multiprocessors", gpu.multiProcessorCount),
                 number("clock_mhz", "Compute", "Clock", megahertz, " MHz"),
                 number("warp_size", "Compute", "Threads in a warp", gpu.warpSize),
                 number("max_threads_per_block", "Compute", "Threads in a block", gpu.maxThreadsPerBlock),
                 number("max_threads_per_multiprocessor", "Compute", "Threads on a multiprocessor",
                        gpu.maxThreadsPerMultiProcessor),
                 number("registers_per_block", "Compute", "Registers of a block", gpu.regsPerBlock),
                 bytes("memory_bytes", "Memory", gpu.totalGlobalMem),
                 bytes("cache_bytes", "L2 cache", cacheBytes),
                 bytes("shared_bytes_per_block", "Shared memory of a block", gpu.sharedMemPerBlockOptin),
                 number("memory_clock_mhz", "Memory", "Memory clock", megahertzOf(cudaDevAttrMemoryClockRate),
                        " MHz"),
                 number("memory_bus_bits", "Memory", "Memory bus", gpu.memoryBusWidth, " bits")},
            .address = {std::to_string(ordinal)}};
}

} // namespace

Inventory listCudaDevices() {
    Inventory inventory;
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess || count == 0) {
        inventory.problems.push_back({"", whyNoDevice(status)});
        return inventory;
    }
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        inventory.devices.push_back(describe(ordinal));
    }
    return inventory;
}

} // namespace speedlab
