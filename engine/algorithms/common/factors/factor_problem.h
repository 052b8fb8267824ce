#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// A bidiagonal matrix on the host: `off` is the superdiagonal, with a 0 after its last entry.
struct Bidiagonal {
    std::vector<double> diagonal;
    std::vector<double> off;

    /// In magnitude. The largest singular value is between this and twice this.
    double largestEntry() const;
};

/// What bidiag and svd have in common. Variants factor the tall form of the input, which is A, or Aᵀ if A is
/// wide: tall = left B rightᵀ, of m × n with m ≥ n, where B is upper bidiagonal or diagonal.
class FactorProblem : public Problem {
public:
    Data subject() const override { return a; }
    void poison() override;

    virtual bool isSvd() const = 0;

    /// B alone cannot be checked against A. So it is compared with a witness: an untimed bidiagonalisation
    /// with vectors, which is checked first. True if the variant at hand must supply one before check().
    virtual bool needsWitness() const = 0;
    void takeWitness(const FactorProblem& other);

    /// Writes the tall form column by column, divided by a power of two that keeps squares within range.
    /// Returns its exponent.
    int copyScaledColumns(const Numbers& columns) const;
    /// Multiplies B by that power again.
    void unscale(int exponent) const;

    /// B as it stands.
    Bidiagonal middle() const;

    /// What rounding can do, relative to the matrix's norm. The checks allow no more than widestTolerance.
    double tolerance() const;

    Precision precision;
    Matrix a;
    bool wantsVectors;
    bool isGenerated = false;
    bool isWide;
    std::size_t m;
    std::size_t n;
    Numbers diagonal;
    /// n − 1 numbers; none for the SVD.
    Numbers offDiagonal;
    /// m × n and n × n, if they are wanted.
    Matrix left;
    Matrix right;

protected:
    /// Throws InputError for entries that are not finite, or a norm that overflows or underflows.
    FactorProblem(Matrix input, bool vectors, bool hasOffDiagonal);

    /// `first`, then U and V of A itself.
    std::vector<Answer> withVectors(Answer first) const;

    struct Witness {
        Bidiagonal b;
        Verdict verdict;
    };
    /// Its verdict is a failure until one has been taken.
    Witness witness{{}, {Status::Wrong, 1, 0, "there is no run with vectors to hold the answer to"}};
};

/// The task's file, or its generated matrix.
Matrix factorInputOf(const Task& task);
bool asksForVectors(const Task& task);

template <typename ProblemType>
std::unique_ptr<Problem> createFactorProblem(const Task& task) {
    auto problem = std::make_unique<ProblemType>(factorInputOf(task), asksForVectors(task));
    problem->isGenerated = task.inputs.empty();
    return problem;
}

/// What sets bidiag and svd apart.
struct Factorisation {
    std::string id;
    std::string title;
    std::string summary;
    /// The name of the middle factor.
    std::string answer;
    /// What U and V cost.
    double (*vectorFlops)(double m, double n);
    decltype(Algorithm::create) create;
    Facts facts;
};

Algorithm factorAlgorithm(const Factorisation& kind);

/// Fills `to` from numbers that hold it column by column.
void copyFromColumns(const Numbers& columns, const Matrix& to);

} // namespace speedlab
