#pragma once

#include "comparing/pairing.h"

/// What besides their times tells two runs apart.
namespace speedlab {

/// "tile 16 → 8", for each parameter that bears on the time and differs.
std::vector<std::string> changedParameters(const Result& older, const Result& newer);

struct Difference {
    /// "processor", "driver of Host", "tile of gemm/local"
    std::string subject;
    std::string older;
    std::string newer;

    bool operator==(const Difference&) const = default;
};

/// Of the machines, the paired devices, their drivers, and the parameters of points on one device.
std::vector<Difference> differencesOf(const RunComparison& comparison);

} // namespace speedlab
