#pragma once

#include "core/data.h"

#include <vector>

namespace speedlab {

/// The row segments that are split among lanes or chunks, and whose partial sums sumLong adds up.
struct LongSegments {
    /// Where each one's partial sums start, and where the last one's end.
    std::vector<std::int32_t> starts;
    std::vector<std::int32_t> targets{};
};

/// CSR-stream: the entries cut into chunks of about equal work, for spmvChunks.
struct Chunks {
    /// A chunk has at most `most` entries and rows.
    Chunks(const SparseMatrix& a, std::size_t most);

    /// Four numbers for each chunk and for the end: its first row, its first entry, the place of its partial
    /// sum or -1, and its long segment.
    std::vector<std::int32_t> table;
    LongSegments longSegments{{0}};
};

} // namespace speedlab
