#pragma once

#include "io/files/reading.h"
#include "io/text/text_file.h"

/// The counts, indices and values of a matrix in text. Each function throws an InputError that names `what`.
namespace speedlab {

/// The next word of this line.
std::string_view takeItem(TextCursor& cursor, std::string_view what);

std::uint64_t countFrom(std::string_view text, std::string_view what);
/// The text counts from 1 to `last`, and the result from 0.
std::int32_t indexFrom(std::string_view text, std::string_view what, std::size_t last);
/// It is finite.
double valueFrom(std::string_view text);

/// A file that is cut within its last number has no other sign of it.
void noteMissingLineEnd(std::string_view text, Reading& reading);

/// Adds the line at which the cursor has stopped to any error of `action`.
template <typename Action>
std::invoke_result_t<Action> onCurrentLine(const TextCursor& cursor, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError("line {}: {}", cursor.line, error.what());
    }
}

} // namespace speedlab
