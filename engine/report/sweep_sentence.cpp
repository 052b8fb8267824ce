#include "report/sweep_sentence.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {

std::string sweepSentence(const std::vector<Result>& results,
                          const std::map<std::string, std::string>& ownNames) {
    if (!isOneSweep(results)) {
        return {};
    }
    const std::string name = sweptValueOf(results.front())->name;
    std::vector<const Result*> rows;
    for (const Result& row : results) {
        if (row.isOk() && row.warnings.empty() && row.computeSeconds > 0 && row.parameters.contains(name)) {
            rows.push_back(&row);
        }
    }
    sortBy(rows, [](const Result* row) { return *row->computeSeconds; });
    const Result* best = rows.empty() ? nullptr : rows.front();
    std::erase_if(rows, [best](const Result* row) {
        return seriesKeyOf(*row) != seriesKeyOf(*best) || row->precision != best->precision;
    });
    if (rows.size() < 2) {
        return {};
    }
    const auto valueOf = [](const Result* row) { return toText(*sweptValueOf(*row)); };
    // A single sample has no spread to go by, so only a wide gap counts.
    const auto isClose = [best](const Result* row) {
        return best->sampleSeconds.size() < 2 || row->sampleSeconds.size() < 2
                   ? *row->computeSeconds < 1.5 * *best->computeSeconds
                   : best->computeQ3Seconds >= row->computeQ1Seconds;
    };
    const std::string label = seriesLabels(results, ownNames).at(seriesKeyOf(*best)).toStdString();
    if (isClose(rows.back())) {
        return fmt::format("For {}, the values of {} are too close to call.", label, name);
    }
    return fmt::format(
        "{} takes the least time with {}: {}× as fast as with {}.{}", label, valueOf(best),
        formatFigure(*rows.back()->computeSeconds / *best->computeSeconds), valueOf(rows.back()),
        isClose(rows[1]) ? fmt::format(" With {} it is too close to call.", valueOf(rows[1])) : "");
}

} // namespace speedlab
