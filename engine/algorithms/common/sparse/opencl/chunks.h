#pragma once

#include "core/data.h"

#include <vector>

namespace speedlab {

/// The long pieces, whose parts sumLong adds up.
struct LongPieces {
    /// In `parts`, with the end of the last.
    std::vector<std::int32_t> starts;
    std::vector<std::int32_t> targets{};
};

/// Compressed rows cut into chunks of about equal work, for spmvChunks.
struct Chunks {
    /// A chunk has at most `most` entries and rows.
    Chunks(const SparseMatrix& a, std::size_t most);

    /// Four numbers for each chunk and for the end: its first row, its first entry, its part or -1, and its
    /// long piece.
    std::vector<std::int32_t> table;
    LongPieces longPieces{{0}};
};

} // namespace speedlab
