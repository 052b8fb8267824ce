#pragma once

#include "core/result.h"

namespace speedlab {

/// A style's remainder by this is its colour. Those above it are for a series that is laid over its like from
/// another run or machine.
constexpr int seriesColourCount = 24;

/// It depends only on the device's id and the variant, so a series looks the same on every chart.
int seriesStyleOf(const Result& row);

/// One for each series of a chart, given by a row of it. No two are alike: a series whose own is taken by an
/// earlier one gets a free one.
std::vector<int> seriesStylesOf(const std::vector<const Result*>& firstRows);

} // namespace speedlab
