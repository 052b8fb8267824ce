#pragma once

#include "core/job.h"

#include <algorithm>

namespace speedlab {

/// A small matrix, row by row.
inline Input inputOf(const std::vector<std::vector<double>>& rows) {
    const Matrix matrix(rows.size(), rows.front().size());
    double* next = matrix.values.as<double>().data();
    for (const std::vector<double>& row : rows) {
        next = std::ranges::copy(row, next).out;
    }
    return {"typed", "", matrix};
}

} // namespace speedlab
