#pragma once

#include "core/base/enum_table.h"

namespace speedlab {

/// What backends and variants can do. The layers above ask these tables, and never test for a name.

struct BackendInfo {
    std::string_view name;
    /// What an optional backend is built with; empty for those that always are.
    std::string_view toolchain{};
    /// It runs plain C++ in the host's own memory, and so launches and transfers nothing.
    bool isHost = false;
    /// It compiles OpenCL C, so its kernels can be edited and tuned, and its devices divided or joined.
    bool runsKernels = false;
    /// It has the jobs that measure a device's peaks.
    bool hasProbes = false;
    /// Its libraries use tensor cores, where the card has them, for products in f64; in f32 they do not.
    bool hasF64TensorLibraries = false;

    bool isOptional() const { return !toolchain.empty(); }
};

inline constexpr std::array knownBackends{
    BackendInfo{.name = "host", .isHost = true, .hasProbes = true},
    BackendInfo{.name = "opencl", .runsKernels = true, .hasProbes = true},
    BackendInfo{.name = "cuda", .toolchain = "the CUDA toolkit, 12 or later", .hasF64TensorLibraries = true},
    BackendInfo{.name = "openacc", .toolchain = "GCC"},
    BackendInfo{.name = "pyopencl", .toolchain = "python3-dev"}};

/// One that this release does not know can do nothing.
constexpr BackendInfo backendNamed(std::string_view name) {
    for (const BackendInfo& backend : knownBackends) {
        if (backend.name == name) {
            return backend;
        }
    }
    return {.name = name};
}

/// The part that a variant plays in a comparison, which the standard names fix.
enum class Role { Serial, Threaded, Naive, Tuned, TensorCores, Library, Reference, Other };

inline constexpr EnumTable<Role, 7> roles{{{{Role::Serial, "serial"},
                                            {Role::Threaded, "openmp"},
                                            {Role::Naive, "naive"},
                                            {Role::Tuned, "tuned"},
                                            {Role::TensorCores, "tensor"},
                                            {Role::Library, "library"},
                                            {Role::Reference, "reference"}}}};

inline Role roleOf(std::string_view variant) {
    return roles.find(variant).value_or(Role::Other);
}

/// The series that speedups are over, unless another is named.
constexpr const char* defaultBaseline = "host/serial";

} // namespace speedlab
