#include "backends/opencl/driver/loader.h"

#include "core/base/errors.h"
#include "core/system/descriptor.h"
#include "core/system/driver_cache.h"
#include "core/system/machine.h"
#include "core/system/shared_library.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

namespace speedlab {
namespace {

std::vector<cl_platform_id> platformsFrom(decltype(&clGetPlatformIDs) list) {
    cl_uint count = 0;
    if (list(0, nullptr, &count) != CL_SUCCESS || count == 0) {
        return {};
    }
    std::vector<cl_platform_id> platforms(count);
    list(count, platforms.data(), nullptr);
    return platforms;
}

/// Sets the number and the affinity of PoCL's threads, unless the user has.
void placePoclThreads() {
    if (std::getenv("POCL_MAX_PTHREAD_COUNT") != nullptr || std::getenv("POCL_CPU_MAX_CU_COUNT") != nullptr) {
        return;
    }
    if (machine::cpuCount() < machine::onlineCpuCount()) {
        // It would start one for each of the machine's CPUs, whatever the process's affinity or quota.
        ::setenv("POCL_MAX_PTHREAD_COUNT", std::to_string(machine::cpuCount()).c_str(), 1);
    } else {
        // They sleep between launches, and unless they are pinned Linux often wakes them on one core.
        ::setenv("POCL_AFFINITY", "1", 0);
    }
}

/// ocl-icd takes a library in the first variable. Khronos's loader finds no folder there, and takes the
/// second.
void startLoaderWithOne(const std::string& library) {
    ::setenv("OCL_ICD_VENDORS", library.c_str(), 1);
    ::setenv("OCL_ICD_FILENAMES", library.c_str(), 1);
    platformsFrom(clGetPlatformIDs);
}

/// The only list that both loaders understand is a folder of .icd files.
void startLoaderWithSeveral(const std::set<std::string>& libraries) {
    std::string folder = std::filesystem::temp_directory_path() / "speedlab-icd-XXXXXX";
    if (::mkdtemp(folder.data()) == nullptr) {
        throwSystemError("make a temporary folder for the OpenCL loader");
    }
    int number = 0;
    for (const std::string& library : libraries) {
        std::ofstream(fmt::format("{}/{}.icd", folder, number++)) << library << '\n';
    }
    ::setenv("OCL_ICD_VENDORS", folder.c_str(), 1);
    ::unsetenv("OCL_ICD_FILENAMES");
    platformsFrom(clGetPlatformIDs);
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

/// Under cl_khr_icd 2.0 the loader keeps the table of functions, and calls on a platform that it has not
/// taken in crash. Such a driver marks the first entry of its own table with "OPENCL31".
bool needsLoader(cl_platform_id platform) {
    constexpr std::uint64_t icd2Tag = 0x4F50454E434C3331;
    return **reinterpret_cast<const std::uint64_t* const*>(platform) == icd2Tag;
}

} // namespace

void loadDrivers(const std::vector<std::string>& libraries) {
    static bool started = false;
    if (std::exchange(started, true)) {
        return;
    }
    ensureDriverCache();
    placePoclThreads();
    if (const std::set<std::string> distinct(libraries.begin(), libraries.end()); distinct.size() == 1) {
        startLoaderWithOne(libraries.front());
    } else {
        startLoaderWithSeveral(distinct);
    }
}

// The loader sorts its platforms and does not say whose they are, so the driver is asked for its own.
std::vector<cl_platform_id> platformsOf(const std::string& library) {
    if (library.empty()) {
        throw Error("the file cannot be read, or names no library");
    }
    loadDrivers({library});
    const auto lookUp = SharedLibrary(library).function<void*(const char*)>("clGetExtensionFunctionAddress");
    const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(lookUp("clIcdGetPlatformIDsKHR"));
    if (list == nullptr) {
        throw Error("{} is not an installable OpenCL driver", library);
    }
    std::vector<cl_platform_id> platforms = platformsFrom(list);
    if (platforms.empty()) {
        throw Error("{} offers no platform: its hardware is absent, or you may not use it", library);
    }
    if (needsLoader(platforms.front()) &&
        std::ranges::count(platformsFrom(clGetPlatformIDs), platforms.front()) == 0) {
        throw Error("the OpenCL loader, libOpenCL.so.1, does not accept {}", library);
    }
    return platforms;
}

} // namespace speedlab
