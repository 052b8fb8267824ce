#include "algorithms/bidiag.h"

#include "algorithms/factors/factor_check.h"

namespace speedlab {

Verdict BidiagProblem::check() {
    if (wantsVectors) {
        return checkFactors(*this, tolerance());
    }
    if (witness.verdict.status != Status::Ok) {
        return witness.verdict;
    }
    const Verdict entries = checkEntries(*this, witness.b);
    return entries.error <= witness.verdict.error ? witness.verdict : entries;
}

std::vector<Answer> BidiagProblem::answers() const {
    Matrix b(n, n, precision);
    withReal(precision, [&]<typename T>(T) {
        const std::span<T> entries = b.values.as<T>();
        for (std::size_t i = 0; i < n; ++i) {
            entries[i * (n + 1)] = diagonal.as<T>()[i];
            if (i + 1 < n) {
                entries[i * (n + 1) + (isWide ? n : 1)] = offDiagonal.as<T>()[i];
            }
        }
    });
    return withVectors({"b", b});
}

Algorithm bidiagAlgorithm() {
    return factorAlgorithm(
        {.id = "bidiag",
         .title = "Bidiagonalisation",
         .summary = "A = U B V' by Householder reflections, with B bidiagonal",
         .answer = "b",
         .vectorFlops = [](double m, double n) { return 2 * m * n * n + 2 * n * n * n / 3; },
         .create = createFactorProblem<BidiagProblem>});
}

} // namespace speedlab
