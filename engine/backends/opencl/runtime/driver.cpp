#include "backends/opencl/runtime/driver.h"

#include "backends/opencl/runtime/failures.h"
#include "backends/opencl/runtime/properties.h"
#include "backends/opencl/runtime/traits.h"
#include "core/errors.h"
#include "core/system/shared_library.h"

#include <cstdlib>

namespace speedlab {
namespace {

/// Loaders differ in what their variables mean, so the driver is asked directly. The variables only keep the
/// loader from starting the other drivers in this process.
std::vector<cl_platform_id> platformsOf(const std::string& name) {
    if (name.empty()) {
        throw Error("the file cannot be read, or names no library");
    }
    ::setenv("OCL_ICD_VENDORS", name.c_str(), 1);
    ::setenv("OCL_ICD_FILENAMES", name.c_str(), 1);
    const auto lookUp = SharedLibrary(name).function<void*(const char*)>("clGetExtensionFunctionAddress");
    const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(lookUp("clIcdGetPlatformIDsKHR"));
    if (list == nullptr) {
        throw Error("{} is not an installable OpenCL driver", name);
    }
    cl_uint count = 0;
    if (list(0, nullptr, &count) != CL_SUCCESS || count == 0) {
        throw Error("{} offers no platform: its hardware is absent, or you may not use it", name);
    }
    std::vector<cl_platform_id> platforms(count);
    list(count, platforms.data(), nullptr);
    return platforms;
}

std::vector<cl_device_id> devicesOf(cl_platform_id platform) {
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) {
        return {};
    }
    std::vector<cl_device_id> devices(count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    return devices;
}

Device describe(const cl::Device& handle, const Platform& platform, std::size_t index) {
    const Traits traits(handle);
    // Some drivers report a clock of 0 MHz.
    const double megahertz = std::max<cl_uint>(handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(), 1);
    return {.id = fmt::format("{}.{}", platform.id, index),
            .name = traits.name,
            .backend = "opencl",
            .platform = platform.name,
            .type = traits.type,
            .driver = traits.driver,
            .hasF64 = traits.hasF64,
            .cacheBytes = traits.cacheBytes,
            .strength =
                static_cast<double>(traits.computeUnits) * megahertz * (traits.sharesHostMemory ? 1 : 4),
            .properties = propertiesOf(handle()),
            .hasWatchdog = traits.hasWatchdog};
}

} // namespace

Inventory listDriver(const std::string& library) {
    Inventory inventory;
    for (cl_platform_id handle : platformsOf(library)) {
        const std::string number = std::to_string(inventory.platforms.size());
        const Platform& platform = inventory.platforms.emplace_back(
            Platform{"opencl:" + number, plainText(cl::Platform(handle).getInfo<CL_PLATFORM_NAME>()),
                     SharedLibrary(library).path(), propertiesOf(handle)});
        const std::vector<cl_device_id> devices = devicesOf(handle);
        for (std::size_t index = 0; index < devices.size(); ++index) {
            try {
                Device device = describe(cl::Device(devices[index]), platform, index);
                device.address = {library, number, std::to_string(index), "0"};
                inventory.devices.push_back(std::move(device));
            } catch (const cl::Error& error) {
                inventory.problems.push_back(
                    {"", fmt::format("its device {} does not answer: {} gave {}", index, error.what(),
                                     openClErrorName(error.err()))});
            }
        }
    }
    return inventory;
}

cl::Device deviceAt(const std::vector<std::string>& address) {
    const std::vector<cl_platform_id> platforms = platformsOf(address.at(0));
    const std::size_t platform = std::stoul(address.at(1));
    const std::size_t index = std::stoul(address.at(2));
    const auto devices =
        platform < platforms.size() ? devicesOf(platforms[platform]) : std::vector<cl_device_id>{};
    if (index >= devices.size()) {
        throw Error("the device has gone since it was listed");
    }
    cl::Device whole(devices[index]);
    const long units = std::stol(address.at(3));
    if (units == 0) {
        return whole;
    }
    const std::array<cl_device_partition_property, 4> request{CL_DEVICE_PARTITION_BY_COUNTS, units,
                                                              CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    std::vector<cl::Device> parts;
    whole.createSubDevices(request.data(), &parts);
    return parts.at(0);
}

} // namespace speedlab
