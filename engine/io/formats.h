#pragma once

#include "core/data.h"
#include "io/files/reading.h"

class QIODevice;

/// Which format a file has.
namespace speedlab {

/// The content decides. The path only explains a refusal, and keeps a damaged file from passing for CSV.
Data readAnyFormat(std::string_view bytes, const std::string& path, Reading& reading);

using DataWriter = void (*)(QIODevice&, const Data&);
/// Throws an InputError that lists the known extensions.
DataWriter writerFor(std::string_view extension);

} // namespace speedlab
