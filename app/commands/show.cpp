#include "app/commands/commands.h"
#include "app/commands/file_claims.h"
#include "app/console/console.h"
#include "app/console/results_text.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "report/comparison.h"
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

std::vector<ReportSection> sectionsByAlgorithm(const std::vector<Result>& results,
                                               const ChartOptions& options) {
    std::vector<ReportSection> sections;
    for (const Result& row : results) {
        const auto section = std::ranges::find(
            sections, row.algorithm, [](const ReportSection& one) { return one.results.front().algorithm; });
        if (section == sections.end()) {
            sections.push_back({{row}, options});
        } else {
            section->results.push_back(row);
        }
    }
    if (sections.empty()) {
        sections.push_back({{}, options});
    }
    return sections;
}

} // namespace

ExitCode commands::show(const std::vector<std::string>& files, const std::string& baseline,
                        const Presentation& presentation) {
    requireExportable(presentation);
    std::vector<ResultSet> sets(files.size());
    std::ranges::transform(files, sets.begin(), loadResults);
    std::vector<std::string> warnings;
    ResultSet merged = mergeResults(sets, warnings);
    FileClaims claims;
    for (const std::string& file : files) {
        claims.addInput(file);
    }
    claims.addExports(presentation, distinct(merged.results, &Result::algorithm));
    for (const std::string& warning : warnings) {
        console::tell("warning: " + warning);
    }
    if (!baseline.empty()) {
        applyBaseline(merged.results, resolveBaseline(baseline, merged.results));
    }

    Delivery delivery;
    delivery.print(presentation, merged, console::resultsText(merged.results));
    delivery.exportAll(presentation, merged,
                       sectionsByAlgorithm(merged.results, chartOptionsOf(presentation)));
    return delivery.finish(merged.results);
}

} // namespace speedlab
