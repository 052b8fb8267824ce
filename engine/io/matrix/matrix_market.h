#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

namespace speedlab {

bool isMatrixMarket(std::string_view text);
/// Throws the InputError that the header deserves, if the start of a file holds all of it.
void checkMatrixMarketStart(std::string_view start);
/// A SparseMatrix from a coordinate file, a Matrix from an array file.
Data readMatrixMarket(std::string_view text, Reading& reading);

void writeMatrixMarket(QIODevice& file, const Matrix& matrix);
void writeMatrixMarket(QIODevice& file, const SparseMatrix& matrix);

} // namespace speedlab
