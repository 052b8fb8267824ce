#pragma once

#include "algorithms/common/dense/opencl/gemm.h"
#include "algorithms/common/factors/factor_problem.h"

namespace speedlab {

/// Which reflectors: those that form the tall matrix's left vectors, or its right ones.
enum class Side : std::size_t { Left, Right };

/// The Householder reduction of a tall matrix to bidiagonal form, on the device.
class Reduction {
public:
    virtual ~Reduction() = default;

    /// Queues the reduction of `a`, which holds the problem's input and stays as it is.
    void reduce(const cl::Buffer& a, Progress& progress);

    /// B's diagonal and then its superdiagonal, n numbers each, divided by a power of two.
    const cl::Buffer& scaledB() const { return b; }
    /// Queues to = that power times `count` numbers of `from`.
    void unscale(const cl::Buffer& from, std::size_t offset, std::size_t count, const cl::Buffer& to);

    /// Queues q = the first n columns of the product of that side's reflectors.
    void form(Side side, const cl::Buffer& q, Progress& progress);
    /// Queues q = that product times q, which has n columns.
    void apply(Side side, const cl::Buffer& q, Progress& progress) { multiply(side, q, false, progress); }

    std::size_t rowsOf(Side side) const { return side == Side::Left ? m : n; }

protected:
    /// Each column of `work` gets `spareRows` of zeros below its padding.
    Reduction(ClJob context, const FactorProblem& problem, std::size_t spareRows);

    /// Reduces `work`, and fills `b`, `taus` and the reflectors.
    virtual void reduceWork(Progress& progress) = 0;
    /// If q starts as the identity, a reflector leaves the columns before its own alone.
    virtual void multiply(Side side, const cl::Buffer& q, bool isIdentity, Progress& progress) = 0;

    /// Notes that launches which visit so many elements were queued. Now and then it waits for them, so that
    /// the progress reported is of finished work.
    void pace(std::size_t visits, Progress& progress);

    /// A row for each reflector, zero before its leading 1. Without vectors, all share one row.
    const MatrixView& reflectors(Side side) const { return reflectors_[static_cast<std::size_t>(side)]; }
    /// Where that side's entries start in `b` and `taus`.
    std::size_t offsetOf(Side side) const { return side == Side::Left ? 0 : n; }
    std::size_t countOf(Side side) const { return side == Side::Left ? n : n - 1; }

    ClJob job;
    std::size_t m;
    std::size_t n;
    /// Between the columns of `work`: n of them, and one of zeros.
    std::size_t stride;
    cl::Buffer work;
    cl::Buffer b;
    cl::Buffer taus;

private:
    bool isWide_;
    std::array<MatrixView, 2> reflectors_;
    cl::Buffer exponent_;
    Kernel findExponent_;
    Kernel loadColumns_;
    Kernel unscale_;
    Kernel identity_;
    std::size_t group_;
    std::size_t queuedVisits_ = 0;
};

std::unique_ptr<Reduction> naiveReduction(const ClJob& job, const FactorProblem& problem);
std::unique_ptr<Reduction> tunedReduction(const ClJob& job, const FactorProblem& problem);
std::vector<Parameter> tunedReductionParameters();

/// Scratch memory for `count` reals. Throws Unsupported if an `int` cannot index them.
cl::Buffer zeroedReals(const ClJob& job, std::size_t count);
/// Queues the clearing of a whole buffer.
void clear(const ClJob& job, const cl::Buffer& buffer);
/// The largest of `wanted`, its half, and so on, that suits all these kernels.
std::size_t commonGroup(const ClJob& job, std::size_t wanted, std::initializer_list<const Kernel*> kernels);

} // namespace speedlab
