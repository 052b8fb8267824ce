// The libFuzzer target of the parser that the environment variable SPEEDLAB_PARSER names.

#include "fuzz/parsers.h"

#include <QByteArray>

/// Linked in place of machine::memoryBytes(), so that a tiny file cannot ask for gigabytes within the limits.
extern "C" std::uint64_t smallMachineMemory() {
    return std::uint64_t{32} << 20;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string parser = qgetenv("SPEEDLAB_PARSER").toStdString();
    speedlab::testing::accepts(parser, {reinterpret_cast<const char*>(data), size});
    return 0;
}
