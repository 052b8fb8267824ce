#pragma once

#include <string_view>

/// Formats that are known but not read. Each function throws an InputError that names the one it finds.
namespace speedlab {

void refuseForeignBinary(std::string_view start);
/// These hold rows of numbers, which could pass for a table.
void refuseForeignText(std::string_view start);

} // namespace speedlab
