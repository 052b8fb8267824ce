#include "app/commands/commands.h"
#include "app/commands/file_claims.h"
#include "app/console/comparison_table.h"
#include "app/console/console.h"
#include "comparing/references.h"
#include "core/base/errors.h"
#include "ui/application.h"
#include "ui/pages/results/comparison_export.h"

#include <algorithm>

namespace speedlab {

ExitCode commands::compare(const RunNames& names, double threshold, const Presentation& presentation) {
    requireExportable(presentation);
    FileClaims claims;
    claims.addInput(names.older);
    claims.addInput(names.newer);
    claims.addExports(presentation);
    const ResultSet older = loadResultsOrReference(names.older);
    const RunComparison comparison = compareRuns(older, loadResultsOrReference(names.newer), threshold);
    if (comparison.pairs.empty()) {
        throw InputError("{}{}", whyNothingPairs(comparison, names),
                         older.results.empty()
                             ? ""
                             : fmt::format(" 'speedlab repeat {}' runs its cases here.", names.older));
    }

    console::print(presentation.format == OutputFormat::Table ? console::comparisonText(comparison, names)
                   : presentation.format == OutputFormat::Json
                       ? comparisonToJson(comparison, names)
                       : comparisonToCsv(comparison, presentation.csvStyle));
    const auto exportAll = [&] {
        for (const std::string& path : presentation.exports) {
            exportComparison(path, comparison, names, presentation.csvStyle, chartOptionsOf(presentation));
        }
        return 0;
    };
    if (std::ranges::any_of(presentation.exports, isDrawn)) {
        runWithoutDisplay(exportAll);
    } else {
        exportAll();
    }
    return std::ranges::any_of(comparison.pairs, &PointPair::isAlarm) ? Failure : Success;
}

} // namespace speedlab
