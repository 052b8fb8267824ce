#include "algorithms/common/sparse/layouts/diagonal_matrix.h"

#include "problem/parallel.h"

#include <algorithm>
#include <atomic>
#include <set>

namespace speedlab {
namespace {

/// Whether the row has an entry on each of those diagonals and no other, as most of a stencil's have.
bool isFullRow(const SparseMatrix& a, std::size_t row, const std::vector<std::int32_t>& offsets) {
    if (std::cmp_not_equal(a.rowStarts[row + 1] - a.rowStarts[row], offsets.size())) {
        return false;
    }
    const std::int32_t* columns = a.columnIndices.data() + a.rowStarts[row];
    std::int32_t differences = 0;
    for (const std::int32_t offset : offsets) {
        differences |= (*columns++ - static_cast<std::int32_t>(row)) ^ offset;
    }
    return differences == 0;
}

/// The diagonals on which those rows have entries. It gives up once they are more than `most`.
std::vector<std::int32_t> diagonalsOfRows(const SparseMatrix& a, std::size_t first, std::size_t last,
                                          std::size_t most) {
    const std::int32_t* columns = a.columnIndices.data();
    std::vector<std::int32_t> offsets;
    for (std::size_t row = first; row < last; ++row) {
        if (isFullRow(a, row, offsets)) {
            continue;
        }
        // A row's columns rise, so one walk along the offsets meets them all.
        auto known = offsets.begin();
        for (auto entry = a.rowStarts[row], end = a.rowStarts[row + 1]; entry < end; ++entry, ++known) {
            const std::int32_t offset = columns[entry] - static_cast<std::int32_t>(row);
            while (known != offsets.end() && *known < offset) {
                ++known;
            }
            if (known == offsets.end() || *known != offset) {
                known = offsets.insert(known, offset);
                if (offsets.size() > most) {
                    return offsets;
                }
            }
        }
    }
    return offsets;
}

/// How many entries of those rows lie below the diagonal and equal their mirror images, counted twice, or on
/// it. Over all rows, that is all entries only if the matrix is symmetric.
template <typename T>
std::size_t symmetricEntriesOfRows(const SparseMatrix& a, std::size_t first, std::size_t last) {
    const std::int32_t* starts = a.rowStarts.data();
    const std::int32_t* columns = a.columnIndices.data();
    const T* values = a.values.as<T>().data();
    std::size_t count = 0;
    for (auto row = static_cast<std::int32_t>(first); std::cmp_less(row, last); ++row) {
        for (auto entry = starts[row]; entry < starts[row + 1] && columns[entry] <= row; ++entry) {
            const std::int32_t other = columns[entry];
            auto mirror = starts[other + 1] - 1;
            while (mirror > starts[other] && columns[mirror] > row) {
                --mirror;
            }
            if (mirror < starts[other] || columns[mirror] != row || values[mirror] != values[entry]) {
                return count;
            }
            count += other == row ? 1 : 2;
        }
    }
    return count;
}

} // namespace

std::optional<DiagonalMatrix> DiagonalMatrix::of(const SparseMatrix& a, std::size_t most) {
    // Most other matrices give themselves away in their first rows, before any thread is started.
    if (diagonalsOfRows(a, 0, std::min<std::size_t>(a.rows, 256), most).size() > most) {
        return std::nullopt;
    }
    std::set<std::int32_t> all;
    std::atomic<std::size_t> symmetricEntries = 0;
    std::mutex guard;
    inParallel(a.rows, 1 + a.entries() / a.rows / 2, [&](std::size_t first, std::size_t last) {
        const std::vector<std::int32_t> found = diagonalsOfRows(a, first, last, most);
        if (found.size() <= most && a.rows == a.columns) {
            symmetricEntries += withReal(a.values.precision(), [&]<typename T>(T) {
                return symmetricEntriesOfRows<T>(a, first, last);
            });
        }
        const std::scoped_lock lock(guard);
        all.insert(found.begin(), found.end());
    });
    DiagonalMatrix matrix(a);
    matrix.offsets.assign(all.begin(), all.end());
    matrix.mirrored = symmetricEntries == a.entries() ? all.size() / 2 : 0;
    return all.size() <= most ? std::optional(matrix) : std::nullopt;
}

template <typename T>
void DiagonalMatrix::fillRows(std::size_t first, std::size_t last, T* values) const {
    const std::int32_t* columns = a_.columnIndices.data();
    const T* from = a_.values.as<T>().data();
    const std::span<const std::int32_t> stored = std::span(offsets).subspan(mirrored);
    const std::size_t step = pitch();
    for (std::size_t row = first; row < last; ++row) {
        // Backwards, so that the entries which are not stored are never reached.
        const std::int32_t begin = a_.rowStarts[std::min(row, a_.rows)];
        std::int32_t end = a_.rowStarts[std::min(row + 1, a_.rows)];
        for (std::size_t diagonal = stored.size(); diagonal-- > 0;) {
            const bool hasEntry =
                end > begin && columns[end - 1] - static_cast<std::int32_t>(row) == stored[diagonal];
            values[diagonal * step + row] = hasEntry ? from[--end] : 0;
        }
    }
}

void DiagonalMatrix::fill(std::byte* values) const {
    withReal(a_.values.precision(), [&]<typename T>(T) {
        inParallel(pitch(), offsets.size() / 2 + 1, [&](std::size_t first, std::size_t last) {
            fillRows(first, last, reinterpret_cast<T*>(values));
        });
    });
}

} // namespace speedlab
