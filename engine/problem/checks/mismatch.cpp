#include "problem/checks/mismatch.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {

std::string Mismatch::text() const {
    // Ten digits hold any u32 or f32.
    const bool alike = std::abs(found - expected) < 1e-8 * std::abs(expected);
    return fmt::format("{0}: expected {1:.{3}g}, got {2:.{3}g}", place, expected,
                       std::isnan(found) ? std::abs(found) : found, alike ? 17 : 10);
}

Verdict Mismatch::judged(double error, double tolerance) const {
    if (error <= tolerance) {
        return {Status::Ok, error, tolerance};
    }
    std::string message = text();
    if (!std::isfinite(found)) {
        message += ", which is not a finite number, or was never written";
    } else if (tolerance > 0 && std::isfinite(error)) {
        message += fmt::format("; the error is {:.3g}, and {:.3g} is allowed", error, tolerance);
    }
    return {Status::Wrong, error, tolerance, message};
}

Verdict Mismatch::judgedByWorstCase(double error, double bound, Precision precision) const {
    Verdict verdict = judged(error, std::min(bound, widestTolerance));
    if (verdict.status != Status::Ok && error <= bound) {
        verdict.status = Status::Failed;
        verdict.message += fmt::format(". The sums are so long that rounding in {} can do this{}",
                                       toText(precision), precision == Precision::F32 ? ": choose f64" : "");
    }
    return verdict;
}

std::string placeIn(const std::string& matrix, std::size_t row, std::size_t column) {
    return fmt::format("row {}, column {} of {}", row, column, matrix);
}

} // namespace speedlab
