#pragma once

#include "io/text/text_file.h"

#include <vector>

namespace speedlab::csv {

/// A row of the file.
struct Record {
    std::size_t line = 0;
    /// Without quotes and outer blanks. The last one is not empty.
    std::vector<std::string_view> cells;
    /// How many cells at its start were in quotes.
    std::size_t quotedCells = 0;
};

/// The empty rows before a record or the end. A line of 0 stands for none.
struct Gap {
    std::size_t firstLine = 0;
    /// Of "", which is how pandas writes a missing value in a single column.
    std::size_t firstQuotedLine = 0;
};

/// Splits a text into records, leaving out empty rows and "# comments".
class RecordReader {
public:
    /// A space as the separator stands for any run of blanks.
    RecordReader(const TextCursor& start, char separator) : cursor_(start), separator_(separator) {}

    /// False at the end. Throws an InputError for a quote that is never closed.
    bool next(Record& record);
    /// What the last next() has passed over.
    const Gap& gap() const { return gap_; }
    std::size_t offset() const { return cursor_.offset; }

private:
    bool separates(char letter) const { return separator_ == ' ' ? isBlank(letter) : letter == separator_; }
    void skipPadding();
    void skipQuoted();
    void takeCell(Record& record);

    TextCursor cursor_;
    char separator_;
    Gap gap_;
};

} // namespace speedlab::csv
