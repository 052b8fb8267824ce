#pragma once

#include <cstddef>
#include <cstdint>

/// What speedlab-highway.so exports. It is loaded when first used, so Highway is optional at run time.
extern "C" {
[[gnu::visibility("default")]] void speedlabVqsortIntegers(std::uint32_t* keys, std::size_t count);
[[gnu::visibility("default")]] void speedlabVqsortFloats(float* keys, std::size_t count);
[[gnu::visibility("default")]] const char* speedlabHighwayVersion();
}
