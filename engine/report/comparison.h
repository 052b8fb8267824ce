#pragma once

#include "core/result.h"

/// What follows from setting finished points side by side.
namespace speedlab {

/// Fills in each row's baseline and speedups. DEVICE/VARIANT compares each machine with itself, and
/// MACHINE@DEVICE/VARIANT compares all with that one series.
void applyBaseline(std::vector<Result>& results, const std::string& baseline);

/// MACHINE@DEVICE/VARIANT
std::string seriesKeyOf(const Result& result);

struct SeriesName {
    std::string key;
    /// For legends: "NVIDIA H100 · tuned". No two in one list are alike.
    std::string label;
};

/// In the order of their first rows.
std::vector<SeriesName> seriesOf(const std::vector<Result>& results);

/// What stands for a row on a chart's axis: its file's name or its size, and any swept value.
std::string caseNameOf(const Result& result);

/// A sentence on the fastest series in the last case that two or more have finished. It names no winner where
/// the quartiles overlap, and is empty if there is nothing to compare.
std::string winnerSentence(const std::vector<Result>& results);

/// Keeps different machines apart, also where they share a label. Adds a warning for each case that ran on
/// different inputs or parameters.
ResultSet mergeResults(const std::vector<ResultSet>& sets, std::vector<std::string>& warnings);

} // namespace speedlab
