#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

namespace speedlab {

/// A table of numbers as spreadsheets save it. The notes tell which headings and labels were left out.
Matrix readCsv(std::string_view text, Reading& reading);

/// Numbers only, with commas between them and decimal points.
void writeCsv(QIODevice& file, const Matrix& matrix);

} // namespace speedlab
