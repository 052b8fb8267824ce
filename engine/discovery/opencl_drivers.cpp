#include "discovery/opencl_drivers.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace speedlab {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

fs::path systemFolder() {
    const std::string moved = variable("OPENCL_VENDOR_PATH");
    return moved.empty() ? "/etc/OpenCL/vendors" : moved;
}

OpenClDriver readIcd(const fs::path& file) {
    std::string line;
    std::ifstream stream(file);
    std::getline(stream, line);
    return {file, std::string(trimmed(line))};
}

std::vector<OpenClDriver> driversIn(const fs::path& folder) {
    std::vector<OpenClDriver> drivers;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
        if (entry.path().extension() == ".icd") {
            drivers.push_back(readIcd(entry.path()));
        }
    }
    std::ranges::sort(drivers, {}, &OpenClDriver::source);
    return drivers;
}

/// As with the ocl-icd loader, the variable names a folder, an .icd file or a library.
std::vector<OpenClDriver> driversNamedBy(const fs::path& named) {
    std::error_code absent;
    if (fs::is_directory(named, absent)) {
        return driversIn(named);
    }
    if (named.extension() == ".icd") {
        return {readIcd(fs::exists(named, absent) ? named : systemFolder() / named)};
    }
    return {{named, named}};
}

/// Containers get NVIDIA's library without its .icd file. It takes the place that nvidia.icd would have.
void addUnregisteredNvidia(std::vector<OpenClDriver>& drivers) {
    const std::string library = "libnvidia-opencl.so.1";
    if (std::ranges::any_of(drivers, [](const OpenClDriver& driver) {
            return driver.library.find("libnvidia-opencl") != std::string::npos;
        })) {
        return;
    }
    const fs::path mounted = "/usr/local/nvidia/lib64/" + library;
    const auto place = std::ranges::find_if(drivers, [](const OpenClDriver& driver) {
        return fs::path(driver.source).filename() > "nvidia.icd";
    });
    std::error_code absent;
    drivers.insert(place, {library, fs::exists(mounted, absent) ? mounted.string() : library, true});
}

/// As with Khronos's loader, they come in addition. They go last, so that the others keep their ids.
void addListedLibraries(std::vector<OpenClDriver>& drivers) {
    for (const std::string& library : split(variable("OCL_ICD_FILENAMES"), ':')) {
        const auto known = std::ranges::find(drivers, library, &OpenClDriver::source);
        if (known != drivers.end()) {
            known->unregistered = false;
        } else if (!library.empty()) {
            drivers.push_back({library, library});
        }
    }
}

struct GpuVendor {
    unsigned id;
    const char* name;
    const char* remedy;
};

constexpr std::array<GpuVendor, 3> gpuVendors{{
    {0x10de, "NVIDIA", "install NVIDIA's driver and nvidia-opencl-icd (on Ubuntu, libnvidia-compute)"},
    {0x1002, "AMD",
     "install mesa-opencl-icd and set RUSTICL_ENABLE=radeonsi, or install ROCm's OpenCL runtime"},
    {0x8086, "Intel", "install intel-opencl-icd"},
}};

bool hasPocl(const Inventory& inventory) {
    return std::ranges::count(inventory.platforms, "Portable Computing Language", &Platform::name) != 0;
}

bool listsGpuOf(const Inventory& inventory, const GpuVendor& vendor) {
    return std::ranges::any_of(inventory.devices, [&vendor](const Device& device) {
        const auto id = std::ranges::find(device.properties, "CL_DEVICE_VENDOR_ID", &Property::name);
        return device.type == "gpu" &&
               (device.name.find(vendor.name) != std::string::npos ||
                (id != device.properties.end() && id->value == Value(std::int64_t{vendor.id})));
    });
}

} // namespace

std::vector<OpenClDriver> findOpenClDrivers() {
    const std::string named = variable("OCL_ICD_VENDORS");
    std::vector<OpenClDriver> drivers = named.empty() ? driversIn(systemFolder()) : driversNamedBy(named);
    if (named.empty()) {
        addUnregisteredNvidia(drivers);
    }
    if (std::error_code absent; named.empty() || fs::is_directory(named, absent)) {
        addListedLibraries(drivers);
    }
    return drivers;
}

std::vector<DriverProblem> adviseOnMissingDrivers(const Inventory& inventory,
                                                  const std::vector<unsigned>& gpuVendorIds) {
    std::vector<DriverProblem> problems;
    const std::string named = variable("OCL_ICD_VENDORS");
    if (inventory.bestDevice("opencl") == nullptr) {
        const char* remedy = hasPocl(inventory)
                                 ? "PoCL is installed, but offers no device: POCL_DEBUG=err SPEEDLAB_LOG=1 "
                                   "shows why"
                                 : "Install your GPU's OpenCL driver, or pocl-opencl-icd to use the "
                                   "CPU, and the loader ocl-icd-libopencl1";
        problems.push_back(
            {"opencl",
             fmt::format("no OpenCL device was found in {}. {}",
                         named.empty() ? systemFolder().string() : named + " (OCL_ICD_VENDORS)", remedy)});
    }
    for (const GpuVendor& vendor : gpuVendors) {
        if (named.empty() && std::ranges::count(gpuVendorIds, vendor.id) != 0 &&
            !listsGpuOf(inventory, vendor)) {
            problems.push_back(
                {"opencl", fmt::format("this machine has an {} GPU that no platform lists: {}, and "
                                       "join the groups render and video",
                                       vendor.name, vendor.remedy)});
        }
    }
    return problems;
}

} // namespace speedlab
