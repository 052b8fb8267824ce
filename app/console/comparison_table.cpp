#include "app/console/comparison_table.h"

#include "app/console/console.h"
#include "app/console/table.h"
#include "comparing/best_rates.h"

namespace speedlab::console {
namespace {

/// The columns from `firstFigure` up to `endOfFigures` are aligned at the right.
std::string captionedText(const TextTable& source, std::size_t firstFigure, std::size_t endOfFigures) {
    std::vector<Table::Column> columns;
    columns.reserve(source.headings.size());
    for (const std::string& heading : source.headings) {
        const bool isFigure = columns.size() >= firstFigure && columns.size() < endOfFigures;
        columns.push_back({heading, isFigure ? Table::Align::Right : Table::Align::Left});
    }
    Table table(columns);
    for (const std::vector<std::string>& row : source.rows) {
        table.add(row);
    }
    return "\n" + table.text() + "\n" + paragraph(source.caption);
}

} // namespace

std::string comparisonText(const RunComparison& comparison, const RunNames& names) {
    constexpr std::size_t mostDifferences = 12;
    std::string text = paragraph("Old: " + runHeading(names.older, comparison.olderOrigins)) +
                       paragraph("New: " + runHeading(names.newer, comparison.newerOrigins));
    for (const std::string& line : differenceLines(comparison, mostDifferences)) {
        text += paragraph(line, 2);
    }
    text += captionedText(pairsTable(comparison), OldTimeColumn, VerdictColumn);
    if (const std::string unmatched = unmatchedSentence(comparison); !unmatched.empty()) {
        text += paragraph(unmatched);
    }
    return text + "\n" + paragraph(comparisonSummary(comparison));
}

std::string bestRatesText(const std::vector<Result>& results) {
    const TextTable table = bestRatesOf(results).table;
    return table.rows.empty() ? "" : captionedText(table, 1, table.headings.size());
}

} // namespace speedlab::console
