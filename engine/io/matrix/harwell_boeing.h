#pragma once

#include "core/data.h"
#include "io/files/reading.h"

/// Harwell-Boeing, and its successor Rutherford-Boeing: compressed columns in Fortran's fixed fields.
namespace speedlab {

bool isHarwellBoeing(std::string_view text);
/// Throws the InputError that the header at the start of a file deserves.
void checkHarwellBoeingStart(std::string_view start);
SparseMatrix readHarwellBoeing(std::string_view text, Reading& reading);

} // namespace speedlab
