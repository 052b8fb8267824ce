#include "ui/pages/results/comparison_export.h"

#include "comparing/differences.h"
#include "io/files/files.h"
#include "ui/charts/chart_export.h"

#include <fmt/format.h>

namespace speedlab {
namespace {

TextTable differencesTable(const RunComparison& comparison, const RunNames& names) {
    TextTable table{.caption = comparisonSummary(comparison) + " " + unmatchedSentence(comparison),
                    .headings = {"what differs", "old", "new"},
                    .rows = {{"run", runHeading(names.older, comparison.olderOrigins),
                              runHeading(names.newer, comparison.newerOrigins)}}};
    for (const Difference& one : differencesOf(comparison)) {
        table.rows.push_back({one.subject, one.older, one.newer});
    }
    return table;
}

} // namespace

void exportComparison(const std::string& path, const RunComparison& comparison, const RunNames& names,
                      CsvStyle style, ChartOptions options) {
    if (options.title.empty()) {
        options.title = fmt::format("{} against {}", names.newer, names.older);
    }
    const std::string extension = extensionOf(path);
    if (extension == ".json") {
        writeAtomically(path, comparisonToJson(comparison, names));
    } else if (extension == ".csv") {
        writeAtomically(path, comparisonToCsv(comparison, style));
    } else if (extension == ".html") {
        std::vector<Origin> origins = comparison.olderOrigins;
        origins.insert(origins.end(), comparison.newerOrigins.begin(), comparison.newerOrigins.end());
        exportReport(path, options.title, origins, {},
                     {differencesTable(comparison, names), pairsTable(comparison)});
    } else {
        exportChart(path, ratioRows(comparison), options);
    }
}

} // namespace speedlab
