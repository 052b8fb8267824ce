#pragma once

#include "grading/marks.h"

namespace speedlab {

/// The mark sheet as files, which docs/marking.md describes. All that comes from students stays text.

std::string marksToJson(const MarkSheet& sheet);
std::string marksToCsv(const MarkSheet& sheet);
/// With each submission's findings on its source.
std::string marksToHtml(const MarkSheet& sheet);

/// Throws an InputError unless the name ends in .csv, .json or .html.
void requireMarksExtension(const std::string& path);
/// By its extension, atomically. Throws Error.
void exportMarks(const std::string& path, const MarkSheet& sheet);

} // namespace speedlab
