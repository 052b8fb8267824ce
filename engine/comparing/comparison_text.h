#pragma once

#include "comparing/pairing.h"
#include "report/suite_tables.h"
#include "results/results_file.h"

/// A comparison of two runs in words, tables and files.
namespace speedlab {

/// What the user calls the two runs.
struct RunNames {
    std::string older;
    std::string newer;
};

/// "a.json (desk, 2026-01-02 03:04 UTC)"
std::string runHeading(const std::string& name, const std::vector<Origin>& origins);
/// The outcome, the counts and the geometric mean.
std::string comparisonSummary(const RunComparison& comparison);
/// A line for each of the first `most` differences, and one that counts the rest; or one that there is none.
std::vector<std::string> differenceLines(const RunComparison& comparison, std::size_t most);
/// What found no partner; empty if all did.
std::string unmatchedSentence(const RunComparison& comparison);
/// Why no point found a partner.
std::string whyNothingPairs(const RunComparison& comparison, const RunNames& names);

/// "NVIDIA H100 · tuned", or "NVIDIA H100 → AMD EPYC · tuned" across two devices.
std::string seriesNameOf(const PointPair& pair);
/// Its reason, or the parameters that changed.
std::string noteOn(const PointPair& pair);

enum PairColumn : std::size_t {
    PairCaseColumn,
    PairSeriesColumn,
    OldTimeColumn,
    NewTimeColumn,
    RatioColumn,
    VerdictColumn,
    NoteColumn
};
/// A row for each pair.
TextTable pairsTable(const RunComparison& comparison);

/// The new run's paired rows with their ratios for speedups, for a chart.
std::vector<Result> ratioRows(const RunComparison& comparison);

std::string comparisonToJson(const RunComparison& comparison, const RunNames& names);
std::string comparisonToCsv(const RunComparison& comparison, CsvStyle style);

} // namespace speedlab
