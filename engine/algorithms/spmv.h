#pragma once

#include "algorithms/algorithm.h"

namespace speedlab {

/// y = A x, with A in compressed rows.
class SpmvProblem : public Problem {
public:
    explicit SpmvProblem(const Task& task);

    Data subject() const override { return a; }
    void poison() override;
    /// A generated row of k entries may be off by 4 ε √k Σ |aᵢⱼ xⱼ|, and a file's by ExpectedSum's bound.
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"y", Matrix({a.rows, 1}, y)}}; }
    std::optional<Work> workDone() const override;

    Precision precision;
    SparseMatrix a;
    Numbers x;
    Numbers y;

private:
    bool generated_;
};

/// The extent of a sparse matrix, in floating point like Work.
struct SparseExtent {
    double rows = 0;
    double columns = 0;
    double entries = 0;

    static SparseExtent of(const SparseMatrix& matrix);
    /// Of the matrix that a task loads or generates, without making it.
    static SparseExtent expected(const Task& task);

    /// One product in compressed rows.
    Work product(Precision precision) const;
};

/// The mean length of a `random` matrix's rows.
double entriesPerRow(const Task& task);

Algorithm spmvAlgorithm();

} // namespace speedlab
