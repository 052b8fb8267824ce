#pragma once

#include "io/matrix/csv/csv_records.h"

namespace speedlab::csv {

/// Where a file's numbers are, as its first rows show.
struct Layout {
    /// After any "sep=;" line.
    TextCursor start;
    char separator = ',';
    bool separatorIsStated = false;
    /// Titles and headers above the numbers.
    std::size_t headingRows = 0;
    /// The cells in the last of them.
    std::size_t headerWidth = 0;
    /// Labels and empty columns to the left of the numbers.
    std::size_t labelColumns = 0;
    /// The header has left the corner empty or out, so numbers may serve as labels.
    bool labelsMayBeNumbers = false;
};

/// Throws an InputError if there are no numbers.
Layout findLayout(std::string_view text);

} // namespace speedlab::csv
