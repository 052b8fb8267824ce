#pragma once

#include "io/matrix/text_file.h"

#include <vector>

namespace speedlab::csv {

/// A row of the file.
struct Record {
    std::size_t line = 0;
    /// Without quotes and outer blanks. The last one is not empty.
    std::vector<std::string_view> cells;
};

/// Splits a text into records, leaving out empty rows and "# comments".
class RecordReader {
public:
    /// A space as the separator stands for any run of blanks.
    RecordReader(const TextCursor& start, char separator) : cursor_(start), separator_(separator) {}

    /// False at the end. Throws an InputError for a quote that is never closed.
    bool next(Record& record);
    std::size_t offset() const { return cursor_.offset; }

private:
    bool separates(char letter) const { return separator_ == ' ' ? isBlank(letter) : letter == separator_; }
    void skipPadding();
    void skipQuoted();
    std::string_view takeCell();

    TextCursor cursor_;
    char separator_;
};

} // namespace speedlab::csv
