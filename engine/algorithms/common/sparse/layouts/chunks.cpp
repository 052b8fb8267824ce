#include "algorithms/common/sparse/layouts/chunks.h"

#include <algorithm>

namespace speedlab {

Chunks::Chunks(const SparseMatrix& a, std::size_t most) {
    const auto entriesOf = [&a](std::size_t first, std::size_t last) -> std::size_t {
        return a.rowStarts[last] - a.rowStarts[first];
    };
    const auto add = [&](std::size_t row, std::size_t offset, std::int32_t partial) {
        table.insert(table.end(),
                     {static_cast<std::int32_t>(row), static_cast<std::int32_t>(a.rowStarts[row] + offset),
                      partial, static_cast<std::int32_t>(longSegments.targets.size())});
    };
    for (std::size_t row = 0; row < a.rows;) {
        const std::size_t first = row++;
        if (entriesOf(first, row) > most) {
            std::int32_t partial = longSegments.starts.back();
            for (std::size_t offset = 0; offset < entriesOf(first, row); offset += most) {
                add(first, offset, partial++);
            }
            longSegments.starts.push_back(partial);
            longSegments.targets.push_back(static_cast<std::int32_t>(first));
        } else {
            add(first, 0, -1);
            const std::span ends(a.rowStarts.data() + first + 1, std::min(a.rows - first, most));
            const auto fits = [&](std::size_t end) { return end - a.rowStarts[first] <= most; };
            row = first + (std::ranges::partition_point(ends, fits) - ends.begin());
        }
    }
    add(a.rows, 0, -1);
}

} // namespace speedlab
