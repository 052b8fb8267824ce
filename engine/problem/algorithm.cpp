#include "problem/algorithm.h"

#include <fmt/format.h>

#include <cmath>

namespace speedlab {

Verdict Verdict::bounded(double error, double tolerance, const std::string& where) {
    if (error <= tolerance) {
        return {Status::Ok, error, tolerance};
    }
    return {Status::Wrong, error, tolerance,
            std::isfinite(error)
                ? fmt::format("{} is off by {:.3g}, and {:.3g} is allowed", where, error, tolerance)
                : fmt::format("{} is not a finite number, or was never written", where)};
}

} // namespace speedlab
