#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// The graphics cards that the mock driver can pose as, with the figures that their drivers report.
namespace mock {

struct Card {
    /// A copy of the mock with this file name poses as the card.
    std::string_view file;
    const char* name;
    std::uint32_t vendor;
    std::uint32_t computeUnits;
    std::uint32_t megahertz;
    bool isIntegrated;
    std::size_t largestGroup;
    std::uint64_t localBytes;
    const char* extensions;
    const char* language = "OpenCL C 1.2";
    const char* board = nullptr;
};

constexpr std::array cards{
    Card{"h100.so", "NVIDIA H100", 0x10de, 132, 1980, false, 1024, 48 << 10,
         "cl_khr_fp64 cl_nv_device_attribute_query"},
    Card{"mx450.so", "NVIDIA GeForce MX450", 0x10de, 14, 1575, false, 1024, 48 << 10, "cl_khr_fp64"},
    Card{"iris.so", "Intel(R) Iris(R) Xe Graphics", 0x8086, 96, 1300, true, 256, 64 << 10, "cl_khr_fp64"},
    Card{"arc.so", "Intel(R) Arc(TM) A770 Graphics", 0x8086, 512, 2400, false, 1024, 64 << 10,
         "cl_intel_mem_force_host_memory"},
    Card{"old-arc.so", "Intel(R) Arc(TM) A380 Graphics", 0x8086, 128, 2450, false, 1024, 64 << 10, ""},
    Card{"rocm.so", "gfx1030", 0x1002, 36, 2475, false, 256, 64 << 10,
         "cl_khr_fp64 cl_amd_device_attribute_query", "OpenCL C 2.0", "AMD Radeon RX 6800 XT"},
    Card{"clover.so", "AMD Radeon RX 580 Series", 0x1002, 36, 1340, false, 256, 32 << 10, "cl_khr_fp64",
         "OpenCL C 1.1"}};

} // namespace mock
