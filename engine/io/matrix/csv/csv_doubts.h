#pragma once

#include "core/data.h"
#include "io/files/reading.h"
#include "io/matrix/csv/csv_layout.h"

namespace speedlab::csv {

/// Tells of numbers that were read as data, but look like a header, row numbers or a sparse matrix's indices.
/// `first` is the matrix's first row as the file spells it.
void noteDoubts(const Matrix& matrix, const Record& first, const Layout& layout, Reading& reading);

} // namespace speedlab::csv
