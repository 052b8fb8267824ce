#pragma once

#include "core/data.h"
#include "io/files/reading.h"

/// The text that Octave's `save` writes by default.
namespace speedlab {

bool isOctaveText(std::string_view text);
/// The first variable that is a matrix, with a note if there are others.
Data readOctaveText(std::string_view text, Reading& reading);

} // namespace speedlab
