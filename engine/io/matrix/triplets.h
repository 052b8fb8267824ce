#pragma once

#include "core/data.h"

#include <span>

namespace speedlab {

/// An entry of a sparse matrix; the indices count from 0.
struct Triplet {
    std::int32_t row = 0;
    std::int32_t column = 0;
    double value = 0;
};

/// Compresses entries that come in any order. Those in one place are summed in that order, and zeros are
/// kept. Throws an InputError if a sum overflows.
SparseMatrix assemble(Shape shape, std::span<const Triplet> entries);

} // namespace speedlab
