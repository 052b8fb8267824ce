#include "io/matrix/csv/csv_records.h"

#include "core/base/errors.h"

namespace speedlab::csv {
namespace {

std::string_view withoutBlanks(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

} // namespace

bool RecordReader::next(Record& record) {
    record.cells.clear();
    gap_ = {};
    for (; record.cells.empty() && !cursor_.atEnd(); cursor_.takeLine()) {
        // With the blank, since "#N/A" is a cell.
        if (cursor_.text.substr(cursor_.offset).starts_with("# ")) {
            continue;
        }
        record.line = cursor_.line;
        record.quotedCells = 0;
        takeCell(record);
        while (!cursor_.atLineEnd()) {
            ++cursor_.offset;
            takeCell(record);
        }
        while (!record.cells.empty() && record.cells.back().empty()) {
            record.cells.pop_back();
        }
        if (record.cells.empty() && gap_.firstLine == 0) {
            gap_.firstLine = record.line;
        }
        if (record.cells.empty() && record.quotedCells > 0 && gap_.firstQuotedLine == 0) {
            gap_.firstQuotedLine = record.line;
        }
    }
    return !record.cells.empty();
}

void RecordReader::skipPadding() {
    cursor_.takeWhile(
        [this](char letter) { return letter == ' ' || (letter == '\t' && separator_ != '\t'); });
}

void RecordReader::skipQuoted() {
    const std::size_t firstLine = cursor_.line;
    // A doubled quote reads as two quoted parts in a row.
    while (cursor_.peek() == '"') {
        ++cursor_.offset;
        while (cursor_.takeWhile([](char letter) { return letter != '"'; }), cursor_.atLineEnd()) {
            if (cursor_.atEnd()) {
                throw InputError("line {}: a quote is never closed", firstLine);
            }
            cursor_.takeLine();
        }
        ++cursor_.offset;
    }
}

void RecordReader::takeCell(Record& record) {
    skipPadding();
    const std::size_t start = cursor_.offset;
    skipQuoted();
    cursor_.takeWhile([this](char letter) { return !separates(letter); });
    const std::string_view cell = withoutBlanks(cursor_.text.substr(start, cursor_.offset - start));
    const bool isQuoted = cell.starts_with('"') && cell.ends_with('"');
    record.quotedCells += isQuoted && record.quotedCells == record.cells.size() ? 1 : 0;
    record.cells.push_back(isQuoted ? withoutBlanks(cell.substr(1, cell.size() - 2)) : cell);
}

} // namespace speedlab::csv
