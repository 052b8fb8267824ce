#include "io/matrix/csv/csv.h"

#include "core/base/text.h"
#include "core/limits.h"
#include "io/matrix/csv/csv_decimals.h"
#include "io/matrix/csv/csv_doubts.h"
#include "io/matrix/csv/csv_layout.h"
#include "io/text/text_items.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace speedlab::csv {
namespace {

constexpr std::string_view separatorAdvice =
    "put 'sep=,' on a first line for two columns, or 'sep=;' for one";

bool isSummaryLabel(std::string_view label) {
    const std::string text = lowered(label);
    return std::ranges::any_of(std::array{"total", "grand total", "sum", "mean", "average"},
                               [&text](const char* word) { return text.starts_with(word); });
}

/// Watches for a single column with decimal commas, which looks like two columns of whole numbers.
class SplitDecimals {
public:
    explicit SplitDecimals(const Layout& layout)
        : possible_(layout.separator == ',' && !layout.separatorIsStated && layout.headerWidth < 2),
          likely_(layout.headerWidth == 1) {}

    void observe(const Record& record) {
        const auto& cells = record.cells;
        if (!possible_ || cells.size() == 1) {
            return;
        }
        // The text from the first cell to the last, with any quotes and blanks between them.
        const std::string_view row(cells.front().begin(), cells.back().end());
        const std::optional<Number> number =
            cells.size() == 2 && !cells[0].empty() ? parseCell(row) : std::nullopt;
        possible_ = number && number->decimalMark == ',';
        if (!possible_) {
            return;
        }
        // No program spells whole numbers so.
        const bool telling = cells[0] == "-0" || (cells[1].size() > 1 && cells[1].starts_with('0')) ||
                             cells[1].find('E') != std::string_view::npos;
        if (example_.line == 0 || (telling && !likely_)) {
            example_ = {row, record.line};
        }
        likely_ = likely_ || telling;
    }

    bool isPossible() const { return possible_ && example_.line != 0; }
    bool isLikely() const { return isPossible() && likely_; }
    std::string doubt() const {
        return fmt::format(
            "line {}: {} is ambiguous, since it may be two numbers or one with a decimal comma: {}",
            example_.line, excerpt(example_.text), separatorAdvice);
    }

private:
    bool possible_;
    bool likely_;
    Cell example_;
};

class TableReader {
public:
    TableReader(std::string_view text, Reading& reading)
        : layout_(findLayout(text)), reading_(reading), splitDecimals_(layout_) {}

    Matrix read() {
        RecordReader records(layout_.start, layout_.separator);
        Record record;
        for (std::size_t row = 0; row < layout_.headingRows; ++row) {
            records.next(record);
            lastHeading_ = record.cells[0];
        }
        records.next(first_);
        record = first_;
        do {
            requireNoMissingValue(records.gap());
            if (firstEmptyLine_ == 0 && !values_.empty()) {
                firstEmptyLine_ = records.gap().firstLine;
            }
            readRow(record);
            reading_.reach(records.offset(), layout_.start.text.size());
        } while (records.next(record));
        requireNoMissingValue(records.gap());
        if (splitDecimals_.isLikely()) {
            throw InputError("{}", splitDecimals_.doubt());
        }
        marks_.settle(values_, layout_.separator);
        addNotes();
        requireDenseWithinLimits(values_.size() / columns(), columns(), Precision::F64);
        Matrix matrix(values_.size() / columns(), columns());
        std::ranges::copy(values_, matrix.values.as<double>().begin());
        noteDoubts(matrix, first_, layout_, reading_);
        return matrix;
    }

private:
    std::size_t columns() const { return first_.cells.size() - layout_.labelColumns; }

    void requireNoMissingValue(const Gap& gap) const {
        if (first_.cells.size() == 1 && gap.firstQuotedLine != 0) {
            throw InputError("line {} has no value: its cell is empty", gap.firstQuotedLine);
        }
    }

    void readRow(const Record& record) {
        splitDecimals_.observe(record);
        requireWidth(record);
        if (layout_.labelColumns > 0) {
            lastLabel_ = {record.cells[0], record.line};
        }
        if (values_.size() + columns() > values_.capacity()) {
            naming(fmt::format("line {}", record.line), [this] {
                requireDenseWithinLimits(values_.size() / columns() + 1, columns(), Precision::F64);
            });
        }
        for (std::size_t column = 0; column < record.cells.size(); ++column) {
            const Cell cell{record.cells[column], record.line, column + 1};
            column < layout_.labelColumns ? checkLabel(cell) : readValue(cell);
        }
    }

    void requireWidth(const Record& record) const {
        if (record.cells.size() == first_.cells.size()) {
            return;
        }
        if (kindOf(record.cells[0]) == CellKind::Word && record.cells.size() == 1) {
            throw InputError("line {}: {} is not a row of numbers: text may only stand above the table",
                             record.line, excerpt(record.cells[0]));
        }
        throw InputError(
            "line {}: the row ends after column {}, but line {} ends after column {}{}", record.line,
            record.cells.size(), first_.line, first_.cells.size(),
            splitDecimals_.isPossible() ? "; if the commas are decimal, put 'sep=;' on a first line" : "");
    }

    /// A number below a supposed label shows that to be a mistyped or missing value.
    void checkLabel(const Cell& cell) const {
        if (!layout_.labelsMayBeNumbers && parseCell(cell.text) && kindOf(cell.text) == CellKind::Number) {
            throw InputError("line {}, column {}: {}, though line {} has a number in this column",
                             first_.line, cell.column, faultOf(first_.cells[cell.column - 1]), cell.line);
        }
    }

    static std::string faultOf(std::string_view text) {
        if (text.empty()) {
            return "the cell is empty";
        }
        return excerpt(text) + (parseCell(text) ? " is not finite" : " is not a number");
    }

    void readValue(const Cell& cell) {
        const std::optional<Number> number = parseCell(cell.text);
        if (!number || !std::isfinite(number->value)) {
            throw InputError("line {}, column {}: {}", cell.line, cell.column, faultOf(cell.text));
        }
        marks_.observe(*number, cell, values_.size());
        values_.push_back(number->value);
    }

    void addNotes() const {
        if (layout_.headingRows > 0) {
            // Above one column, a mistyped first value passes for a heading, so it is shown.
            reading_.notes.push_back(
                fmt::format("what stands above line {} is left out as headings{}", first_.line,
                            layout_.headerWidth == 1 ? ", down to " + excerpt(lastHeading_) : ""));
        }
        if (layout_.separator != ' ' && layout_.headerWidth > first_.cells.size()) {
            reading_.notes.push_back(
                fmt::format("the header has {} columns, but no row has a value after column {}",
                            layout_.headerWidth, first_.cells.size()));
        }
        if (layout_.labelColumns > 0) {
            reading_.notes.push_back(
                fmt::format("what stands before column {} is left out as labels", layout_.labelColumns + 1));
        }
        if (lastLabel_.line != 0 && isSummaryLabel(lastLabel_.text)) {
            reading_.notes.push_back(fmt::format("line {}, labelled {}, is read as the matrix's last row",
                                                 lastLabel_.line, excerpt(lastLabel_.text)));
        }
        if (firstEmptyLine_ != 0) {
            reading_.notes.push_back(fmt::format(
                "empty rows among the numbers are left out, the first on line {}", firstEmptyLine_));
        }
        noteMissingLineEnd(layout_.start.text, reading_);
        if (splitDecimals_.isPossible()) {
            reading_.notes.emplace_back(
                "read as two columns; if the commas are decimal, put 'sep=;' on a first line");
        }
    }

    Layout layout_;
    Reading& reading_;
    SplitDecimals splitDecimals_;
    DecimalMarks marks_;
    /// The first row of numbers.
    Record first_;
    std::string_view lastHeading_;
    Cell lastLabel_;
    std::size_t firstEmptyLine_ = 0;
    std::vector<double> values_;
};

} // namespace
} // namespace speedlab::csv

namespace speedlab {

Matrix readCsv(std::string_view text, Reading& reading) {
    return csv::TableReader(text, reading).read();
}

} // namespace speedlab
