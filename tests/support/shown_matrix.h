#pragma once

#include "core/data.h"
#include "support/testing.h"

namespace speedlab::testing {

/// "1 2; 3 4"
inline QString shown(const Data& data) {
    const Matrix matrix = toDense(data, Precision::F64);
    std::string text;
    for (std::size_t index = 0; index < matrix.values.size(); ++index) {
        text += index == 0 ? "" : index % matrix.columns == 0 ? "; " : " ";
        text += fmt::format("{}", matrix.values.at(index));
    }
    return asQString(text);
}

} // namespace speedlab::testing
