#pragma once

#include "core/base/text.h"
#include "report/suite_tables.h"

namespace speedlab {

/// For the clipboard.
inline std::string tabSeparatedText(const TextTable& table) {
    std::string text = joined(table.headings, "\t") + '\n';
    for (const std::vector<std::string>& row : table.rows) {
        text += joined(row, "\t") + '\n';
    }
    return text;
}

} // namespace speedlab
