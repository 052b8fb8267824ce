#pragma once

#include "explanation/trace/trace.h"

/// How a trace gets from the plug-in to the application: its fields in order, and each list after its length.
namespace speedlab {

std::string traceToText(Trace trace);
/// Throws std::exception.
Trace traceFromText(const std::string& text);

} // namespace speedlab
