#include "algorithms/gemm.h"

#include "algorithms/random.h"
#include "core/errors.h"
#include "core/limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace speedlab {
namespace {

// The check's random columns are no secret, but they must differ from the operands' streams.
constexpr std::uint64_t probeStream = 100;

/// A tall matrix of a few columns.
template <typename Wide, std::size_t Count>
using Columns = std::vector<std::array<Wide, Count>>;

template <typename T, typename Wide, std::size_t Count>
Columns<Wide, Count> times(const Matrix& matrix, const Columns<Wide, Count>& x) {
    const T* element = matrix.values.as<T>().data();
    Columns<Wide, Count> product(matrix.rows);
    for (auto& row : product) {
        std::array<Wide, Count> sums{};
        for (const auto& factors : x) {
            const Wide value = *element++;
            for (std::size_t probe = 0; probe < Count; ++probe) {
                sums[probe] += value * factors[probe];
            }
        }
        row = sums;
    }
    return product;
}

/// Modulo 2³² an odd weight loses no single error, and each random one misses several with odds of at most ½.
std::function<Verdict(const Matrix&)> exactCheck(const Matrix& a, const Matrix& b) {
    using T = std::uint32_t;
    Random random(0, probeStream);
    Columns<T, 16> x(b.columns);
    for (auto& row : x) {
        std::ranges::generate(row, [&] { return static_cast<T>(random.bits()); });
        row[0] |= 1;
    }
    return [expected = times<T>(a, times<T>(b, x)), x](const Matrix& c) {
        const auto found = times<T>(c, x);
        const auto row = std::ranges::mismatch(found, expected).in1 - found.begin();
        if (row == std::ssize(found)) {
            return Verdict{};
        }
        return Verdict{Status::Wrong, 1, 0, fmt::format("row {} of the product is not exact", row)};
    };
}

/// What each row's error is measured against. For random signs it is the row's expected norm,
/// √(Σₖ aᵢₖ² ‖bₖ‖²), which no chance cancellation can shrink. For other data it is Σₖ |aᵢₖ| ‖bₖ‖, from |A|
/// |B|.
template <typename T, typename Wide>
std::vector<Wide> rowScales(const Matrix& a, const Matrix& b, bool randomSigns) {
    std::vector<Wide> norms(b.rows);
    const T* element = b.values.as<T>().data();
    for (Wide& norm : norms) {
        for (std::size_t column = 0; column < b.columns; ++column, ++element) {
            norm += Wide{*element} * *element;
        }
        norm = std::sqrt(norm);
    }
    // Products below the normal range may be flushed to zero.
    const Wide underflow = Wide{std::numeric_limits<T>::min()} / std::numeric_limits<T>::epsilon() *
                           std::sqrt(static_cast<Wide>(b.rows) * static_cast<Wide>(b.columns));
    std::vector<Wide> scales(a.rows);
    element = a.values.as<T>().data();
    for (Wide& scale : scales) {
        Wide sum = 0;
        for (const Wide norm : norms) {
            const Wide term = std::abs(*element++ * norm);
            sum += randomSigns ? term * term : term;
        }
        scale = (randomSigns ? std::sqrt(sum) : sum) + underflow;
    }
    return scales;
}

/// The projections of a row's error on random columns have the size of its norm, which may be 4 √K ε of the
/// row's scale.
template <typename T>
std::function<Verdict(const Matrix&)> roundingCheck(const Matrix& a, const Matrix& b, bool randomSigns) {
    using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
    constexpr std::size_t probes = 3;
    Random random(0, probeStream);
    Columns<Wide, probes> x(b.columns);
    for (auto& row : x) {
        std::ranges::generate(row,
                              [&] { return (random.below(2) == 0 ? 1 : -1) * (0.75 + random.unit() / 2); });
    }
    const double tolerance =
        4 * std::sqrt(static_cast<double>(a.columns)) * std::numeric_limits<T>::epsilon();
    return [expected = times<T>(a, times<T>(b, x)), scales = rowScales<T, Wide>(a, b, randomSigns), x,
            tolerance](const Matrix& c) {
        const auto found = times<T>(c, x);
        Worst worst;
        for (std::size_t row = 0; row < found.size(); ++row) {
            Wide squares = 0;
            for (std::size_t probe = 0; probe < probes; ++probe) {
                const Wide difference = (found[row][probe] - expected[row][probe]) / scales[row];
                squares += difference * difference;
            }
            worst.note(static_cast<double>(std::sqrt(squares / probes)), row);
        }
        return Verdict::bounded(worst.error, tolerance, fmt::format("row {} of the product", worst.index));
    };
}

Matrix operand(const Task& task, std::size_t index) {
    if (!task.inputs.empty()) {
        return toDense(task.inputs[std::min(index, task.inputs.size() - 1)].data, task.precision);
    }
    const Size& size = task.size;
    return randomMatrix(index == 0 ? size[0] : size[2], index == 0 ? size[2] : size[1], task.precision,
                        Random(task.seed, index));
}

void complete(Task& task) {
    if (task.inputs.empty()) {
        return;
    }
    const Shape a = shapeOf(task.inputs.front().data);
    const Shape b = shapeOf(task.inputs.back().data);
    if (a.columns != b.rows) {
        throw InputError("the shapes do not fit: A has {} columns and B has {} rows{}", a.columns, b.rows,
                         task.inputs.size() == 1 ? " (one file is multiplied by itself)" : "");
    }
    task.size = {{a.rows, b.columns, a.columns}};
}

Work estimate(const Task& task) {
    const auto m = static_cast<double>(task.size[0]);
    const auto n = static_cast<double>(task.size[1]);
    const auto k = static_cast<double>(task.size[2]);
    const auto element = static_cast<double>(bytesOf(task.precision));
    const double bytes = (m * k + k * n + m * n) * element;
    return {2 * m * n * k, bytes, bytes, std::max({m * k, k * n, m * n}) * element};
}

} // namespace

GemmProblem::GemmProblem(const Task& task)
    : precision(task.precision), a(operand(task, 0)), b(operand(task, 1)), m(a.rows), n(b.columns),
      k(a.columns), generated_(task.inputs.empty()) {
    requireDenseWithinLimits(m, n, precision);
    c = Matrix(m, n, precision);
}

void GemmProblem::poison() {
    speedlab::poison(c.values);
}

Verdict GemmProblem::check() {
    if (!projectionCheck_) {
        projectionCheck_ =
            precision == Precision::U32
                ? exactCheck(a, b)
                : withReal(precision, [&]<typename T>(T) { return roundingCheck<T>(a, b, generated_); });
    }
    return projectionCheck_(c);
}

Algorithm gemmAlgorithm() {
    return {.id = "gemm",
            .title = "Matrix multiplication",
            .summary = "C = A B, for A of M x K and B of K x N",
            .precisions = {Precision::F32, Precision::F64, Precision::U32},
            .defaultSizes = "32..4096",
            .sizeTitle = "Matrix side",
            .sizeForms = {"N", "MxNxK"},
            .inputs = {"A", "B"},
            .answers = {"product"},
            .complete = complete,
            .estimate = estimate,
            .create = [](const Task& task) { return std::make_unique<GemmProblem>(task); }};
}

} // namespace speedlab
