#pragma once

#include "core/job.h"
#include "problem/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

/// Seeded data on which rounding errors do not cancel.
namespace speedlab::testing {

inline Matrix matrixBy(Shape shape, const std::function<double(std::size_t, std::size_t)>& entry) {
    Matrix matrix(shape.rows, shape.columns);
    const std::span<double> values = matrix.values.as<double>();
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = entry(index / shape.columns, index % shape.columns);
    }
    return matrix;
}

/// One matrix of each kind, with no negative value.
inline std::vector<Input> hardData(Shape shape, std::uint64_t seed) {
    Random random(seed, 0);
    const auto draws = [&](std::size_t count, double decades) {
        std::vector<double> values(count);
        std::ranges::generate(values, [&] { return std::pow(10, decades * (2 * random.unit() - 1)); });
        return values;
    };
    const double level = 0.1 + random.unit();
    const std::vector<double> down = draws(shape.rows, 0.5);
    const std::vector<double> across = draws(shape.columns, 0.5);
    const std::vector<double> rowScales = draws(shape.rows, 4);
    const std::vector<double> columnScales = draws(shape.columns, 4);
    std::vector<double> sorted = draws(shape.rows * shape.columns, 3);
    std::ranges::sort(sorted, std::greater{});
    const std::map<std::string, std::function<double(std::size_t, std::size_t)>> kinds{
        {"tenths", [](auto, auto) { return 0.1; }},
        {"constant", [&](auto, auto) { return level; }},
        {"a heavy diagonal", [&](auto i, auto j) { return i == j ? 3000 * level : level; }},
        {"two levels",
         [&](auto i, auto j) { return (2 * i < shape.rows) == (3 * j < shape.columns) ? level : 0.1; }},
        {"a triangle", [&](auto i, auto j) { return i * shape.columns >= j * shape.rows ? level : 0; }},
        {"sorted", [&](auto i, auto j) { return sorted[i * shape.columns + j]; }},
        {"badly scaled",
         [&](auto i, auto j) { return rowScales[i] * columnScales[j] * (0.5 + random.unit()); }},
        {"rank 1", [&](auto i, auto j) { return down[i] * across[j]; }},
        {"small", [&](auto, auto) { return 1e-14 * level; }}};
    std::vector<Input> inputs;
    inputs.reserve(kinds.size());
    for (const auto& [name, entry] : kinds) {
        inputs.push_back({fmt::format("{} (seed {})", name, seed), "", matrixBy(shape, entry)});
    }
    return inputs;
}

/// Symmetric and definite, with a diagonal of twice the rest of its row.
inline std::vector<Input> hardSystems(std::size_t n, std::uint64_t seed) {
    std::vector<Input> inputs = hardData({n, n}, seed);
    for (Input& input : inputs) {
        const std::span<double> given = std::get<Matrix>(input.data).values.as<double>();
        const Matrix a = matrixBy(
            {n, n}, [&](auto i, auto j) { return i == j ? 0 : given[std::max(i, j) * n + std::min(i, j)]; });
        for (std::size_t i = 0; i < n; ++i) {
            const std::span<double> row = a.values.as<double>().subspan(i * n, n);
            row[i] = 2 * std::accumulate(row.begin(), row.end(), 0.0);
        }
        input.data = a;
    }
    return inputs;
}

} // namespace speedlab::testing
