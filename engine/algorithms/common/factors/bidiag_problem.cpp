#include "algorithms/common/factors/bidiag_problem.h"

#include "algorithms/common/factors/factor_check.h"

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

} // namespace speedlab
