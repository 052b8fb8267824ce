#pragma once

#include <cstddef>

/// The terminal that the command line runs in.
namespace speedlab::terminal {

/// The width of standard error; 0 unless it is a terminal that can rewrite a line.
std::size_t columns();

/// From now on Ctrl-C, SIGTERM, a hang-up and a closed pipe do not end the process.
void catchInterrupts();
/// Whether one of the first three has come since.
bool wasInterrupted();

} // namespace speedlab::terminal
