// The libFuzzer target of the parser that SPEEDLAB_PARSER names.

#include "fuzz/parsers.h"

/// Linked in place of machine::memoryBytes(), so that a tiny file cannot ask for gigabytes within the limits.
extern "C" std::uint64_t smallMachineMemory() {
    return std::uint64_t{32} << 20;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    speedlab::testing::accepts(SPEEDLAB_PARSER, {reinterpret_cast<const char*>(data), size});
    return 0;
}
