#include "algorithms/sort/highway_plugin.h"

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

#include <string>

namespace {

/// It keeps its buffer from call to call, and picks the widest vector instructions that the CPU has.
const hwy::Sorter& sorter() {
    static const hwy::Sorter kept;
    return kept;
}

} // namespace

void speedlabVqsortIntegers(std::uint32_t* keys, std::size_t count) {
    sorter()(keys, count, hwy::SortAscending());
}

void speedlabVqsortFloats(float* keys, std::size_t count) {
    sorter()(keys, count, hwy::SortAscending());
}

const char* speedlabHighwayVersion() {
    static const std::string version = "Highway " + std::to_string(HWY_MAJOR) + "." +
                                       std::to_string(HWY_MINOR) + "." + std::to_string(HWY_PATCH);
    return version.c_str();
}
