#include "algorithms/factors/factor_check.h"

#include "algorithms/parallel.h"
#include "algorithms/random.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <valarray>

namespace speedlab {
namespace {

using Wide = long double;
using Vector = std::valarray<Wide>;

/// Added to every scale: below the normal range, numbers have fewer digits or are flushed to zero.
Wide underflowOf(const FactorProblem& problem) {
    return withReal(problem.precision, []<typename T>(T) {
        return Wide{std::numeric_limits<T>::min()} / std::numeric_limits<T>::epsilon();
    });
}

/// matrix x, or matrixᵀ x.
Vector times(const Matrix& matrix, bool transposed, const Vector& x) {
    Vector product(transposed ? matrix.columns : matrix.rows);
    const std::size_t outer = transposed ? 1 : matrix.columns;
    const std::size_t inner = transposed ? matrix.columns : 1;
    // Down a column, only so many rows at a time stay in the cache.
    const std::size_t block = transposed ? 16 : x.size();
    withReal(matrix.values.precision(), [&]<typename T>(T) {
        const T* values = matrix.values.as<T>().data();
        inParallel(product.size(), x.size(), [&](std::size_t first, std::size_t last) {
            for (std::size_t start = 0; start < x.size(); start += block) {
                const std::size_t end = std::min(start + block, x.size());
                for (std::size_t i = first; i < last; ++i) {
                    Wide sum = 0;
                    for (std::size_t j = start; j < end; ++j) {
                        sum += values[i * outer + j * inner] * x[j];
                    }
                    product[i] += sum;
                }
            }
        });
    });
    return product;
}

Vector times(const Bidiagonal& b, const Vector& x) {
    Vector product(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
        product[i] = b.diagonal[i] * x[i] + (i + 1 < x.size() ? b.off[i] * x[i + 1] : 0);
    }
    return product;
}

Wide frobeniusNorm(const Matrix& matrix) {
    return withReal(matrix.values.precision(), [&]<typename T>(T) {
        Wide squares = 0;
        for (const Wide value : matrix.values.as<T>()) {
            squares += value * value;
        }
        return std::sqrt(squares);
    });
}

/// The worst of several kinds of error.
class Findings {
public:
    void note(Wide error, const std::string& place) {
        places_.push_back(place);
        worst_.note(static_cast<double>(error), places_.size() - 1);
    }

    /// The largest element. `before` and `after` go round its number.
    void note(const Vector& errors, const std::string& before, const std::string& after) {
        Worst worst;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            worst.note(static_cast<double>(std::abs(errors[i])), i);
        }
        note(worst.error, fmt::format("{} {} {}", before, worst.index, after));
    }

    Verdict verdict(double tolerance) const {
        return Verdict::bounded(worst_.error, tolerance, places_.at(worst_.index));
    }

private:
    std::vector<std::string> places_;
    Worst worst_;
};

/// How many singular values lie below x: the negative pivots of BᵀB − x² I, by Sylvester's law of inertia.
std::size_t countBelow(const Bidiagonal& b, Wide x) {
    if (x <= 0) {
        return 0;
    }
    const Wide shift = x * x;
    std::size_t count = 0;
    Wide carry = -shift;
    for (std::size_t i = 0; i < b.diagonal.size(); ++i) {
        Wide pivot = Wide{b.diagonal[i]} * b.diagonal[i] + carry;
        if (pivot == 0) {
            pivot = shift * std::numeric_limits<Wide>::epsilon();
        }
        count += pivot < 0 ? 1 : 0;
        carry = carry / pivot * (Wide{b.off[i]} * b.off[i]) - shift;
    }
    return count;
}

} // namespace

Verdict checkFactors(const FactorProblem& problem, double tolerance) {
    const Bidiagonal b = problem.middle();
    const Wide norm = frobeniusNorm(problem.a) + underflowOf(problem);
    const Wide largest = b.largestEntry() + underflowOf(problem);
    const std::string leftName = problem.isWide ? "of V" : "of U";
    const std::string rightName = problem.isWide ? "of U" : "of V";

    constexpr int probes = 2;
    constexpr std::uint64_t probeStream = 100;
    Random random(0, probeStream);
    Findings findings;
    for (int probe = 0; probe < probes; ++probe) {
        Vector x(problem.n);
        for (Wide& weight : x) {
            weight = (random.below(2) == 0 ? 1 : -1) * (0.75 + random.unit() / 2);
        }
        const Vector turned = times(problem.right, false, x);
        findings.note(times(problem.right, true, turned) - x, "the orthogonality of column", rightName);
        findings.note(times(problem.left, true, times(problem.left, false, x)) - x,
                      "the orthogonality of column", leftName);

        // With right orthogonal, tall right = left B is the reconstruction, and weighs each of B's entries.
        const Vector residual =
            times(problem.a, problem.isWide, turned) - times(problem.left, false, times(b, x));
        findings.note(std::sqrt((residual * residual).sum()) / norm, "the product of the factors");
        findings.note(times(problem.left, true, residual) / largest, "row", "of the middle factor");
    }
    return findings.verdict(tolerance);
}

Verdict checkEntries(const FactorProblem& problem, const Bidiagonal& reference) {
    const Bidiagonal b = problem.middle();
    Vector errors(problem.n);
    for (std::size_t i = 0; i < problem.n; ++i) {
        errors[i] = std::abs(std::abs(b.diagonal[i]) - std::abs(reference.diagonal[i])) +
                    std::abs(std::abs(b.off[i]) - std::abs(reference.off[i]));
    }
    Findings findings;
    findings.note(errors / (reference.largestEntry() + underflowOf(problem)),
                  problem.isWide ? "column" : "row", "of B");
    return findings.verdict(problem.tolerance());
}

Verdict checkSingularValues(const FactorProblem& problem, const Bidiagonal& reference) {
    const Wide scale = reference.largestEntry() + underflowOf(problem);
    const std::vector<double> values = problem.middle().diagonal;
    const auto isWithin = [&](std::size_t index, Wide error) {
        const std::size_t smaller = problem.n - 1 - index;
        return countBelow(reference, values[index] - error * scale) <= smaller &&
               countBelow(reference, values[index] + error * scale) > smaller;
    };
    Vector errors(problem.n);
    inParallel(problem.n, 8 * problem.n, [&](std::size_t first, std::size_t last) {
        // Only the largest error matters, so each value starts from the bound that held those before it.
        Wide error = epsilonOf(problem.precision) / 4;
        for (std::size_t index = first; index < last; ++index) {
            while (error < 1 && !isWithin(index, error)) {
                error *= 1.25;
            }
            errors[index] = std::isfinite(values[index]) ? error : values[index];
        }
    });
    Findings findings;
    findings.note(errors, "singular value", "(from the largest)");
    return findings.verdict(problem.tolerance());
}

} // namespace speedlab
