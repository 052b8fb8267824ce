#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

/// NumPy's format for one array.
namespace speedlab {

bool isNpy(std::string_view bytes);
/// Throws the InputError that the header at the start of a file deserves.
void checkNpyStart(std::string_view start);
/// An array of one dimension gives a column.
Matrix readNpy(std::string_view bytes, Reading& reading);

void writeNpy(QIODevice& file, const Matrix& matrix);

} // namespace speedlab
