#pragma once

#include "core/capabilities.h"
#include "core/parameter.h"
#include "core/value.h"

#include <string>
#include <vector>

namespace speedlab {

struct Property {
    /// For OpenCL, the specification's name: CL_DEVICE_MAX_COMPUTE_UNITS.
    std::string name;
    Value value;
    /// The rest is for people, and is not kept in results files.
    std::string group{};
    std::string label{};
    /// The value in human units.
    std::string text{};
};

struct Device {
    /// "host", "opencl:0.1"
    std::string id;
    std::string name;
    std::string backend;
    std::string platform;
    /// "cpu", "gpu" or "accelerator"
    std::string type;
    std::string driver;
    bool hasF64 = true;
    /// The largest cache; 0 if unknown.
    std::uint64_t cacheBytes = 0;
    /// A rough rank within a type, only for choosing a backend's best device.
    double strength = 0;
    std::vector<Property> properties{};
    /// The arguments with which its backend's helper opens it.
    std::vector<std::string> address{};
    /// It may drive a display, whose driver ends launches that take a few seconds.
    bool hasWatchdog = false;
    /// The card's name in the shops, where `name` is only the chip's, such as ROCm's "gfx1030".
    std::string board{};
    /// A GPU that uses the host's memory.
    bool isIntegrated = false;
    /// Its compiler is older than OpenCL C 1.2, so most kernels do not build.
    bool isObsolete = false;
    /// Its compute units, if it is a partition of another device; else 0.
    std::int64_t partitionUnits = 0;
    /// It stands for several devices, among which each job is split.
    bool isSplit = false;
    /// What people see everywhere: "NVIDIA H100", "AMD EPYC (PoCL)", "Host". No two of one machine are alike.
    std::string label{};
    /// The same for all the devices that are one chip: "AMD EPYC".
    std::string hardware{};

    bool isHost() const { return backendNamed(backend).isHost; }
    bool runsKernels() const { return backendNamed(backend).runsKernels; }
    bool hasProbes() const { return backendNamed(backend).hasProbes && !isSplit; }
};

/// Without PoCL's prefix, trade marks, clock rates and Mesa's versions.
std::string plainHardwareName(std::string_view driversName);
/// Gives all the devices of one machine their `hardware`, and a `label` to those that have none.
void labelDevices(std::vector<Device>& devices);

struct HardwareGroup {
    std::string name;
    /// OpenCL's first, then the host, then those of other backends.
    std::vector<Device> devices;
};

/// For lists that people read: GPUs first.
std::vector<HardwareGroup> groupedByHardware(const std::vector<Device>& devices);
/// What is left of a label under its hardware's heading: "PoCL", "Host", "OpenCL".
std::string labelWithinGroup(const Device& device);
/// The groups' devices, one after another.
std::vector<Device> inListOrder(const std::vector<Device>& devices);

/// ", 4 compute units", which ends the name of a partition.
std::string partitionSuffix(std::int64_t units);

struct Platform {
    /// "opencl:0"; the ids of its devices continue it with ".D".
    std::string id;
    std::string name;
    /// The driver's file.
    std::string source;
    std::vector<Property> properties{};
};

/// A way in which a backend does an algorithm.
struct VariantInfo {
    /// Its table fills this in.
    std::string backend{};
    std::string algorithm;
    std::string name;
    /// The idea, in a line.
    std::string summary;
    /// Paths below kernels/. The first is the variant's own, which an edited kernel replaces.
    std::vector<std::string> kernelFiles{};
    std::vector<Parameter> parameters{};
    /// It filters without weighting by alpha, and so skips translucent images.
    bool opaqueOnly = false;
    /// Several devices can share one of its jobs.
    bool isSplittable = false;
    /// Why it cannot run on this machine, such as a missing library; empty if it can.
    std::string unavailable{};

    Role role() const { return roleOf(name); }
    /// Whether a user's kernel can take the place of its own.
    bool isEditable() const { return !kernelFiles.empty(); }
};

/// Something wrong or noteworthy with a driver or a backend, and what to do about it.
struct DriverProblem {
    std::string source;
    std::string message;
};

/// All that this machine offers.
struct Inventory {
    std::vector<Platform> platforms;
    /// The host first.
    std::vector<Device> devices;
    /// For each backend and algorithm, from the plainest to the fastest, then the library.
    std::vector<VariantInfo> variants;
    std::vector<DriverProblem> problems;

    /// Null if there is none.
    const Device* findDevice(std::string_view id) const;
    /// A discrete GPU before an integrated one, an accelerator, a CPU and what is obsolete.
    /// Null if the backend has no device.
    const Device* bestDevice(std::string_view backend) const;
    /// The best of those that run kernels; null if there is none.
    const Device* bestKernelDevice() const;
    std::vector<VariantInfo> variantsOf(std::string_view backend, std::string_view algorithm) const;
    /// Of every backend.
    std::vector<VariantInfo> variantsOf(std::string_view algorithm) const;
};

} // namespace speedlab
