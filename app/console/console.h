#pragma once

#include <string>
#include <string_view>

/// Results go to standard output, and all else to standard error.
namespace speedlab::console {

/// Throws an Error if it cannot be written, unless the reader has merely gone, as `head` does.
void print(std::string_view text);

/// A line for the user, after the program's name.
void tell(std::string_view message);

/// Whether standard error is a terminal, on which a line can be rewritten.
bool isInteractive();
/// A passing line on a terminal, which the next output replaces; nothing elsewhere.
void showStatus(std::string_view status);

/// Without the control characters with which a name from a file could steer the terminal.
std::string printable(std::string_view text);
/// In characters, of UTF-8 text.
std::size_t widthOf(std::string_view text);
/// Broken between words into indented lines.
std::string paragraph(std::string_view text, std::size_t indent = 0);

} // namespace speedlab::console
