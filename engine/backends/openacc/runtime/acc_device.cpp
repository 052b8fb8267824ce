#include "backends/openacc/runtime/acc_device.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/machine.h"

#include <openacc.h>

namespace speedlab {
namespace {

#ifdef SPEEDLAB_OFFLOADS
constexpr bool builtToOffload = true;
#else
constexpr bool builtToOffload = false;
#endif

constexpr const char* hostAddress = "host";
constexpr const char* compiler = "GCC " __VERSION__;

Property identity(const char* name, const char* label, const std::string& value) {
    return {name, value, "Identity", label, value};
}

Device hostFallback() {
    return {.id = "openacc:0",
            .name = machine::cpuName() + " (host fallback)",
            .backend = "openacc",
            .platform = "OpenACC",
            .type = "cpu",
            .driver = compiler,
            .cacheBytes = machine::cacheBytes(),
            .properties = {identity("runs_on", "Runs on", "one thread of the host"),
                           identity("compiler", "Compiler", compiler)},
            .address = {hostAddress}};
}

Device gpu(int number) {
    const auto text = [number](acc_device_property_t property) -> std::string {
        const char* value = acc_get_property_string(number, acc_device_nvidia, property);
        return value == nullptr ? "" : value;
    };
    const std::size_t memory = acc_get_property(number, acc_device_nvidia, acc_property_memory);
    return {.id = fmt::format("openacc:{}", number),
            .name = text(acc_property_name),
            .backend = "openacc",
            .platform = "OpenACC",
            .type = "gpu",
            .driver = fmt::format("{}, {}", compiler, text(acc_property_driver)),
            .strength = static_cast<double>(memory),
            .properties = {identity("runs_on", "Runs on", "the GPU, through PTX"),
                           identity("compiler", "Compiler", compiler),
                           identity("driver", "Driver", text(acc_property_driver)),
                           {"memory_bytes", static_cast<std::int64_t>(memory), "Memory", "Memory",
                            formatBytes(static_cast<double>(memory))}},
            .address = {std::to_string(number)}};
}

/// Asks a region itself, since the runtime falls back to the host without a word.
bool regionsLeaveTheHost() {
    int elsewhere = 0;
#pragma acc parallel num_gangs(1) copyout(elsewhere)
    elsewhere = acc_on_device(acc_device_not_host);
    return elsewhere != 0;
}

} // namespace

Inventory listAccDevices() {
    Inventory inventory;
    const int count = builtToOffload ? acc_get_num_devices(acc_device_nvidia) : 0;
    for (int number = 0; number < count; ++number) {
        inventory.devices.push_back(gpu(number));
    }
    if (inventory.devices.empty()) {
        inventory.devices.push_back(hostFallback());
        inventory.problems.push_back(
            {"",
             fmt::format("runs on one thread of the host: {}",
                         builtToOffload ? "no NVIDIA GPU was found"
                                        : fmt::format("to use an NVIDIA GPU, install gcc-{}-offload-nvptx "
                                                      "and build again",
                                                      __GNUC__))});
    }
    return inventory;
}

AccDevice::AccDevice(const std::string& address) {
    if (address == hostAddress) {
        acc_set_device_type(acc_device_host);
    } else {
        gpu_ = std::stoi(address);
        acc_set_device_num(*gpu_, acc_device_nvidia);
    }
    if (regionsLeaveTheHost() != offloads()) {
        throw Error("OpenACC's regions do not run on the device that was listed");
    }
}

std::optional<std::uint64_t> AccDevice::memoryBytes() const {
    if (!gpu_) {
        return std::nullopt;
    }
    return acc_get_property(*gpu_, acc_device_nvidia, acc_property_memory);
}

} // namespace speedlab
