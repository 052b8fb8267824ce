#pragma once

#include "core/result.h"
#include "planning/plan.h"
#include "problem/algorithm.h"

/// --sweep KEY=LIST: one case, run once for each value of a parameter.
namespace speedlab {

/// The keys of a swept row's `parameters`. Every series has them, also one that does not take the parameter.
constexpr const char* sweptKey = "swept";
constexpr const char* sweptValueKey = "swept_value";

/// Empty for a row of no sweep.
std::optional<SweptValue> sweptValueOf(const Result& row);
/// Whether there are rows, and all vary the same parameter in the same case.
bool isOneSweep(const std::vector<Result>& results);
void markSwept(Result& row, const std::optional<SweptValue>& swept);
/// "tile=8"
std::string toText(const SweptValue& swept);

/// The LIST is values and doubling ranges, joined by commas: "tile=3,4..32". Throws InputError.
std::vector<SweptValue> parseSweep(const std::string& text);

/// The default size: the scorecard's, or the middle one of a problem file's.
std::string sizeToSweepAt(const Algorithm& algorithm);

struct SweepStep {
    /// With the value among its settings.
    Setup setup;
    std::optional<SweptValue> swept{};
};

/// One for each value, or the set-up itself if it has no sweep. Throws InputError.
std::vector<SweepStep> sweepStepsOf(const Setup& setup, const Inventory& inventory);
/// Whether the baseline is alone, or its kernel takes the parameter, so that speedups hide the sweep's
/// effect.
bool sweepsItsBaseline(const Plan& plan);
/// As makePlan(), for each of those.
std::vector<Plan> makePlans(const Setup& setup, const Inventory& inventory);

} // namespace speedlab
