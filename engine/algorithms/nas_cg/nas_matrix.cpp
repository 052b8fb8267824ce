#include "algorithms/nas_cg/nas_matrix.h"

#include "core/base/errors.h"
#include "problem/parallel.h"

#include <algorithm>
#include <array>
#include <bit>

namespace speedlab {
namespace {

constexpr double rcond = 0.1;

using Entries = std::vector<NasEntry>;

/// Adds up the terms of each column in the order that they came in.
Entries merged(Entries& terms) {
    std::ranges::stable_sort(terms, {}, &NasEntry::position);
    Entries row;
    row.reserve(terms.size());
    for (const NasEntry& term : terms) {
        if (row.empty() || row.back().position != term.position) {
            row.push_back(term);
        } else {
            row.back().value += term.value;
        }
    }
    return row;
}

SparseMatrix compressed(const std::vector<Entries>& rows) {
    Array<std::int32_t> starts(rows.size() + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        starts[row + 1] = starts[row] + static_cast<std::int32_t>(rows[row].size());
    }
    const std::size_t entries = starts[rows.size()];
    SparseMatrix matrix{rows.size(), rows.size(), starts, Array<std::int32_t>(entries),
                        Numbers(Precision::F64, entries)};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::transform(rows[row], matrix.columnIndices.data() + starts[row], &NasEntry::position);
        std::ranges::transform(rows[row], matrix.values.as<double>().data() + starts[row], &NasEntry::value);
    }
    return matrix;
}

} // namespace

const NasClass& nasClass(std::string_view name) {
    static constexpr std::array<NasClass, 5> classes{{{"S", 1400, 7, 15, 10, 8.5971775078648},
                                                      {"W", 7000, 8, 15, 12, 10.362595087124},
                                                      {"A", 14000, 11, 15, 20, 17.130235054029},
                                                      {"B", 75000, 13, 75, 60, 22.712745482631},
                                                      {"C", 150000, 15, 75, 110, 28.973605592845}}};
    const auto* found = std::ranges::find(classes, name, &NasClass::name);
    if (found == classes.end()) {
        throw InputError("nas-cg has no class '{}': choose from S, W, A, B, C", name);
    }
    return *found;
}

std::vector<Entries> nasVectors(const NasClass& size, NasRandom& random) {
    const auto positions = static_cast<double>(std::bit_ceil(size.n));
    random.draw();
    std::vector<Entries> vectors(size.n);
    std::int32_t own = 0;
    for (Entries& vector : vectors) {
        const auto find = [&vector](std::int32_t at) {
            return std::ranges::find(vector, at, &NasEntry::position);
        };
        while (vector.size() < size.k) {
            const double value = random.draw();
            const auto position = static_cast<std::int32_t>(positions * random.draw());
            if (std::cmp_less(position, size.n) && find(position) == vector.end()) {
                vector.push_back({position, value});
            }
        }
        if (find(own) == vector.end()) {
            vector.push_back({own, 0});
        }
        find(own++)->value = 0.5;
    }
    return vectors;
}

SparseMatrix nasMatrix(const NasClass& size) {
    NasRandom random;
    const std::vector<Entries> vectors = nasVectors(size, random);
    // For each row, the vectors i that reach it, with wᵢ times their value there.
    std::vector<Entries> rows(size.n);
    const double ratio = std::pow(rcond, 1 / static_cast<double>(size.n));
    double weight = 1;
    for (std::size_t i = 0; i < size.n; ++i, weight *= ratio) {
        for (const NasEntry& entry : vectors[i]) {
            rows[entry.position].push_back({static_cast<std::int32_t>(i), weight * entry.value});
        }
    }
    inParallel(size.n, size.k * size.k, [&](std::size_t first, std::size_t last) {
        Entries terms;
        for (std::size_t row = first; row < last; ++row) {
            terms.clear();
            for (const auto& [i, factor] : rows[row]) {
                for (const auto& [column, value] : vectors[i]) {
                    const bool shifted = column == i && std::cmp_equal(i, row);
                    terms.push_back({column, shifted ? value * factor + rcond - size.shift : value * factor});
                }
            }
            rows[row] = merged(terms);
        }
    });
    return compressed(rows);
}

} // namespace speedlab
