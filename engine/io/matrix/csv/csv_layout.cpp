#include "io/matrix/csv/csv_layout.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "io/matrix/csv/csv_cells.h"

#include <algorithm>
#include <array>
#include <span>

namespace speedlab::csv {
namespace {

/// A tie goes to the earlier one: commas and spaces also occur within numbers and labels.
constexpr std::array separators{'\t', ';', '|', ',', ' '};

struct Row : Record {
    std::vector<CellKind> kinds;

    std::size_t count(CellKind kind) const { return std::ranges::count(kinds, kind); }
    /// The cells before the first that is, or stands for, a number.
    std::size_t labels() const {
        const auto isValue = [](CellKind kind) {
            return kind == CellKind::Number || kind == CellKind::BadNumber;
        };
        return std::ranges::find_if(kinds, isValue) - kinds.begin();
    }
    bool hasNumbers() const { return count(CellKind::Number) > 0; }
    bool isProse() const { return !hasNumbers() && count(CellKind::Word) > 0; }
    bool isSeveralNumbers() const { return cells.size() > 1 && count(CellKind::Number) == cells.size(); }
    /// Several numbers, and no word among or after them.
    bool endsInNumbers() const {
        const auto values = std::span(kinds).subspan(labels());
        return count(CellKind::Number) > 1 && std::ranges::count(values, CellKind::Word) == 0;
    }
};

std::vector<Row> firstRows(const TextCursor& start, char separator) {
    constexpr std::size_t mostRows = 200;
    constexpr std::size_t leastRows = 8;
    constexpr std::size_t enoughBytes = 1 << 16;
    std::vector<Row> rows;
    RecordReader reader(start, separator);
    for (Row row; rows.size() < (reader.offset() < enoughBytes ? mostRows : leastRows) && reader.next(row);) {
        row.kinds.resize(row.cells.size());
        std::ranges::transform(row.cells, row.kinds.begin(), kindOf);
        rows.push_back(row);
    }
    return rows;
}

/// Whether the row can be no title: it is numbers alone, or the first of two alike that end in numbers.
bool startsTable(std::span<const Row> rows) {
    return rows[0].isSeveralNumbers() || (rows.size() > 1 && rows[0].endsInNumbers() &&
                                          rows[1].endsInNumbers() && rows[0].kinds == rows[1].kinds);
}

/// How many numbers this separator brings to light in a short text.
std::size_t scoreOf(const TextCursor& start, char separator) {
    std::size_t numbers = 0;
    std::size_t lastWidth = 0;
    bool hasTable = false;
    try {
        const std::vector<Row> rows = firstRows(start, separator);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            numbers += rows[index].count(CellKind::Number);
            lastWidth = rows[index].hasNumbers() ? rows[index].cells.size() : lastWidth;
            hasTable = hasTable || startsTable(std::span(rows).subspan(index));
        }
    } catch (const InputError&) {
        // An open quote: the separator is wrong, or the sample ends within it.
        return numbers;
    }
    // The spaces in a title above one column separate nothing.
    return separator == ' ' && lastWidth == 1 && !hasTable ? 0 : numbers;
}

char likeliestSeparator(TextCursor start) {
    constexpr std::size_t sampleBytes = 1 << 16;
    start.text = start.text.substr(0, start.offset + sampleBytes);
    return std::ranges::max(separators, {}, [&](char separator) { return scoreOf(start, separator); });
}

/// Excel's first line, such as "sep=;".
std::optional<char> takeStatedSeparator(TextCursor& cursor) {
    TextCursor after = cursor;
    std::string line = lowered(after.takeLine().substr(0, 8));
    std::erase(line, '"');
    if (line.size() < 5 || !line.starts_with("sep=")) {
        return std::nullopt;
    }
    cursor = after;
    return line[4];
}

/// As pandas writes it: an empty corner, then 0, 1, 2 ...; or any numbers, such as years, above labelled
/// rows.
bool isHeaderOfNumbers(const Row& row, const Row& below) {
    if (row.cells.size() < 2 || row.kinds[0] != CellKind::Empty || below.kinds[0] == CellKind::Empty ||
        row.cells.size() != below.cells.size()) {
        return false;
    }
    bool counts = below.cells[0] == "0";
    for (std::size_t column = 1; column < row.cells.size(); ++column) {
        counts = counts && row.cells[column] == std::to_string(column - 1);
    }
    return counts || (below.kinds[0] == CellKind::Word && below.hasNumbers());
}

/// Rows of prose, and whatever lies above such a row without having the table's width: "Samples,3".
std::size_t countHeadings(std::span<const Row> rows) {
    const auto lastOfTable =
        std::find_if(rows.rbegin(), rows.rend(), [](const Row& row) { return row.hasNumbers(); });
    const std::size_t width = lastOfTable == rows.rend() ? 0 : lastOfTable->cells.size();
    std::size_t headings = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        if (row.isProse()) {
            headings = index + 1;
        } else if (row.hasNumbers() && (row.count(CellKind::Word) == 0 || row.cells.size() == width ||
                                        startsTable(rows.subspan(index)))) {
            break;
        }
    }
    return headings;
}

/// Numbers that another separator parts look like one long word, and must not be lost as a title.
void requireNoNumbersAmong(std::span<const Row> headings) {
    for (const Row& heading : headings) {
        const std::string_view text = heading.cells[0];
        if (heading.cells.size() > 1 || text.find('"') != std::string_view::npos) {
            continue;
        }
        for (const char separator : separators) {
            if (const std::vector<Row> parted = firstRows({text}, separator);
                !parted.empty() && parted[0].isSeveralNumbers()) {
                throw InputError("line {}: {} is a row of numbers, but its separator differs from that of "
                                 "the other rows",
                                 heading.line, excerpt(text));
            }
        }
    }
}

/// R's header has no corner, and its rows have their numbers as names, in quotes unless that is turned off.
bool hasRowNamesOfR(const Row& header, const Row& first) {
    if (header.cells.size() + 1 != first.cells.size() || !parseInteger(first.cells[0])) {
        return false;
    }
    if (first.quotedCells != 1 && header.cells.size() > 1 && first.cells[0] == "1") {
        throw InputError("line {}: the header has one cell fewer than the rows, so the first column may hold "
                         "labels or values: start the header with an empty cell for labels, or with a name",
                         header.line);
    }
    return first.quotedCells == 1;
}

} // namespace

Layout findLayout(std::string_view text) {
    Layout layout{TextCursor{text}};
    const std::optional<char> stated = takeStatedSeparator(layout.start);
    layout.separatorIsStated = stated.has_value();
    layout.separator = stated ? *stated : likeliestSeparator(layout.start);

    const std::vector<Row> rows = firstRows(layout.start, layout.separator);
    const std::size_t titles = countHeadings(rows);
    requireNoNumbersAmong(std::span(rows).first(titles));
    const bool numbered = titles + 1 < rows.size() && isHeaderOfNumbers(rows[titles], rows[titles + 1]);
    layout.headingRows = numbered ? titles + 1 : titles;
    if (layout.headingRows == rows.size()) {
        throw InputError("line {}: no row of numbers has come so far: this is neither a matrix nor an image",
                         rows.empty() ? 1 : rows.back().line);
    }
    const Row& first = rows[layout.headingRows];
    layout.labelColumns = std::min(first.labels(), first.cells.size() - 1);
    if (layout.headingRows > 0) {
        const Row& header = rows[layout.headingRows - 1];
        layout.headerWidth = header.cells.size();
        const bool hasCorner = header.kinds[0] == CellKind::Empty && layout.headerWidth == first.cells.size();
        const bool hasRowNames = hasCorner || hasRowNamesOfR(header, first);
        layout.labelsMayBeNumbers = hasRowNames && first.kinds[0] != CellKind::Empty;
        layout.labelColumns = std::max<std::size_t>(layout.labelColumns, hasRowNames ? 1 : 0);
    }
    return layout;
}

} // namespace speedlab::csv
