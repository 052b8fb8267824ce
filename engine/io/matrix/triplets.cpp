#include "io/matrix/triplets.h"

#include "core/base/errors.h"
#include "core/limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <vector>

namespace speedlab {
namespace {

/// A counting sort. Within a row, the entries stay in their order.
SparseMatrix groupedByRow(Shape shape, std::span<const Triplet> entries) {
    SparseMatrix matrix{shape.rows, shape.columns, Array<std::int32_t>(shape.rows + 1),
                        Array<std::int32_t>(entries.size()), Numbers(Precision::F64, entries.size())};
    for (const Triplet& entry : entries) {
        ++matrix.rowStarts[entry.row];
    }
    // Each row is filled from its end, which turns the ends into the starts.
    std::partial_sum(matrix.rowStarts.begin(), matrix.rowStarts.end(), matrix.rowStarts.begin());
    const std::span<double> values = matrix.values.as<double>();
    for (const Triplet& entry : std::views::reverse(entries)) {
        const std::int32_t place = --matrix.rowStarts[entry.row];
        matrix.columnIndices[place] = entry.column;
        values[place] = entry.value;
    }
    return matrix;
}

/// Sorts each row and sums its duplicates, moving the entries up to close the gaps.
void mergeRows(const SparseMatrix& matrix) {
    const std::span<double> values = matrix.values.as<double>();
    std::vector<std::pair<std::int32_t, double>> entries;
    constexpr auto columnOf = &std::pair<std::int32_t, double>::first;
    std::int32_t next = 0;
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        entries.clear();
        for (auto entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; ++entry) {
            entries.emplace_back(matrix.columnIndices[entry], values[entry]);
        }
        if (!std::ranges::is_sorted(entries, {}, columnOf)) {
            std::ranges::stable_sort(entries, {}, columnOf);
        }
        matrix.rowStarts[row] = next;
        for (const auto& [column, value] : entries) {
            if (next == matrix.rowStarts[row] || matrix.columnIndices[next - 1] != column) {
                matrix.columnIndices[next] = column;
                values[next++] = value;
                continue;
            }
            values[next - 1] += value;
            if (!std::isfinite(values[next - 1])) {
                throw InputError("the entries for row {}, column {} add up to infinity", row + 1, column + 1);
            }
        }
    }
    matrix.rowStarts[matrix.rows] = next;
}

Memory startOf(const Memory& memory, std::size_t bytes) {
    Memory start(bytes);
    std::copy_n(memory.data(), bytes, start.data());
    return start;
}

} // namespace

void requireShapeFits(Symmetry symmetry, Shape shape) {
    if (symmetry != Symmetry::General && shape.rows != shape.columns) {
        throw InputError("a matrix of {} x {} is not square, so it cannot be symmetric or skew", shape.rows,
                         shape.columns);
    }
}

double mirrorOf(double value, Symmetry symmetry, bool onDiagonal) {
    if (symmetry == Symmetry::Skew && onDiagonal && value != 0) {
        throw InputError("the diagonal of a skew-symmetric matrix must be zero");
    }
    return symmetry == Symmetry::Skew && !onDiagonal ? -value : value;
}

MirroredTriplets::MirroredTriplets(Symmetry symmetry, std::size_t stored) : symmetry_(symmetry) {
    entries_.reserve(symmetry == Symmetry::General ? stored : 2 * stored);
}

void MirroredTriplets::add(const Triplet& entry) {
    entries_.push_back(entry);
    if (symmetry_ == Symmetry::General) {
        return;
    }
    const double mirror = mirrorOf(entry.value, symmetry_, entry.row == entry.column);
    if (entry.row == entry.column) {
        return;
    }
    // Were both triangles stored, mirroring would silently double them.
    const bool lower = entry.row > entry.column;
    if (storesLower_.value_or(lower) != lower) {
        throw InputError("there are entries on both sides of the diagonal: store one triangle, or declare "
                         "the matrix as general");
    }
    storesLower_ = lower;
    entries_.push_back({entry.column, entry.row, mirror});
}

std::vector<Triplet> MirroredTriplets::take(Shape shape) {
    requireSparseWithinLimits(shape.rows, shape.columns, entries_.size());
    return std::move(entries_);
}

SparseMatrix assemble(Shape shape, std::span<const Triplet> entries) {
    SparseMatrix matrix = groupedByRow(shape, entries);
    mergeRows(matrix);
    if (const std::size_t count = matrix.rowStarts[matrix.rows]; count < entries.size()) {
        matrix.columnIndices =
            Array<std::int32_t>(startOf(matrix.columnIndices.memory(), count * sizeof(std::int32_t)));
        matrix.values = Numbers(Precision::F64, startOf(matrix.values.memory(), count * sizeof(double)));
    }
    return matrix;
}

} // namespace speedlab
