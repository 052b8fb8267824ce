#include "app/commands/commands.h"
#include "app/commands/file_claims.h"
#include "app/console/comparison_table.h"
#include "app/console/console.h"
#include "app/console/results_text.h"
#include "comparing/references.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "report/charts/chart_of_profile.h"
#include "report/comparison.h"
#include "report/profile_tables.h"
#include "report/wording.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The series' full name. As in `run`, a backend stands for its device, if only one of them fits.
std::string resolveBaseline(const std::string& wanted, const std::vector<Result>& results) {
    const bool common = wanted.find('@') != std::string::npos;
    std::set<std::string> fitting;
    for (const Result& row : results) {
        const std::string machine = common ? row.machine + "@" : "";
        if (wanted == machine + row.series() ||
            wanted == fmt::format("{}{}/{}", machine, split(row.device, ':').front(), row.variant)) {
            fitting.insert(machine + row.series());
        }
    }
    if (fitting.size() == 1) {
        return *fitting.begin();
    }
    std::vector<std::string> known;
    for (const SeriesName& series : seriesOf(results)) {
        known.push_back(series.key);
    }
    throw InputError("the baseline '{}' {}: these results have {}", wanted,
                     fitting.empty() ? "is not among the series" : "could mean several series",
                     known.empty() ? "none" : joined(known));
}

} // namespace

ExitCode commands::show(const std::vector<std::string>& files, const std::string& baseline,
                        const Presentation& presentation) {
    requireExportable(presentation);
    std::vector<ResultSet> sets(files.size());
    std::ranges::transform(files, sets.begin(), loadResultsOrReference);
    std::vector<std::string> warnings;
    ResultSet merged = mergeResults(sets, warnings);
    FileClaims claims;
    for (const std::string& file : files) {
        claims.addInput(file);
    }
    const bool ofProfiles = isProfile(merged.results);
    const auto sectionsOf = ofProfiles ? profileSections : sectionsByAlgorithm;
    std::vector<std::string> subjects;
    for (const ReportSection& section : sectionsOf(merged.results, {})) {
        subjects.push_back(section.results.empty() ? "" : section.results.front().algorithm);
    }
    claims.addExports(presentation, subjects);
    for (const std::string& warning : warnings) {
        console::tell("warning: " + warning);
    }
    if (!baseline.empty()) {
        applyBaseline(merged.results, resolveBaseline(baseline, merged.results));
    }

    if (sets.size() == 2 && merged.origins.size() > 1 && !ofProfiles) {
        if (const RunComparison comparison = compareRuns(sets[0], sets[1]); comparison.pairs.empty()) {
            console::tell(whyNothingPairs(comparison, {files[0], files[1]}));
        }
    }

    Delivery delivery;
    delivery.print(presentation, merged,
                   console::resultsText(merged.results) + (merged.origins.size() > 1 && !ofProfiles
                                                               ? console::bestRatesText(merged.results)
                                                               : ""));
    delivery.exportAll(presentation, merged, sectionsOf(merged.results, chartOptionsOf(presentation)),
                       ofProfiles ? std::vector{profileTable(merged.results)} : std::vector<TextTable>());
    return delivery.finish(merged.results);
}

} // namespace speedlab
