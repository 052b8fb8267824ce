#include "algorithms/dot.h"
#include "algorithms/norm.h"
#include "algorithms/transpose.h"
#include "algorithms/vector_add.h"
#include "backends/host/variants.h"

#include <mutex>

namespace speedlab {
namespace {

template <typename T>
SPEEDLAB_VECTORISED void add(const T* a, const T* b, T* __restrict sum, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
        sum[i] = a[i] + b[i];
    }
}

/// Sums are kept in double: in f32, a sum of 2²⁴ ones no longer notices the next one.
template <typename T>
SPEEDLAB_VECTORISED double dot(const T* a, const T* b, std::size_t first, std::size_t last) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = first; i < last; ++i) {
        sum += double{a[i]} * b[i];
    }
    return sum;
}

template <typename T>
SPEEDLAB_VECTORISED double largestRowSum(const T* a, std::size_t columns, std::size_t first,
                                         std::size_t last) {
    double largest = 0;
    for (std::size_t i = first; i < last; ++i) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t j = 0; j < columns; ++j) {
            sum += std::abs(a[i * columns + j]);
        }
        largest = std::max(largest, sum);
    }
    return largest;
}

/// A's columns [first, last) become rows.
template <typename T>
SPEEDLAB_VECTORISED void transpose(const T* a, T* __restrict transposed, Shape shape, std::size_t first,
                                   std::size_t last) {
    for (std::size_t j = first; j < last; ++j) {
        for (std::size_t i = 0; i < shape.rows; ++i) {
            transposed[j * shape.rows + i] = a[i * shape.columns + j];
        }
    }
}

template <typename T>
void compute(const HostRun& run, AddProblem& problem, Progress& progress) {
    run.share(problem.count, 1, progress, [&](std::size_t first, std::size_t last) {
        vectorised<add<T>>(problem.a.values.as<T>().data(), problem.b.values.as<T>().data(),
                           problem.sum.values.as<T>().data(), first, last);
    });
}

template <typename T>
void compute(const HostRun& run, DotProblem& problem, Progress& progress) {
    std::atomic<double> sum = 0;
    run.share(problem.count, 2, progress, [&](std::size_t first, std::size_t last) {
        sum +=
            vectorised<dot<T>>(problem.a.values.as<T>().data(), problem.b.values.as<T>().data(), first, last);
    });
    problem.dot.as<T>()[0] = static_cast<T>(sum);
}

template <typename T>
void compute(const HostRun& run, NormProblem& problem, Progress& progress) {
    const Matrix& a = problem.a;
    double norm = 0;
    std::mutex guard;
    run.share(a.rows, a.columns, progress, [&](std::size_t first, std::size_t last) {
        const double part = vectorised<largestRowSum<T>>(a.values.as<T>().data(), a.columns, first, last);
        const std::scoped_lock lock(guard);
        norm = std::max(norm, part);
    });
    problem.norm.as<T>()[0] = static_cast<T>(norm);
}

template <typename T>
void compute(const HostRun& run, TransposeProblem& problem, Progress& progress) {
    const Matrix& a = problem.a;
    run.share(a.columns, 8 * a.rows, progress, [&](std::size_t first, std::size_t last) {
        vectorised<transpose<T>>(a.values.as<T>().data(), problem.transposed.values.as<T>().data(),
                                 Shape{a.rows, a.columns}, first, last);
    });
}

template <typename ProblemType>
class Loops : public HostRun {
public:
    Loops(const Job& job, ProblemType& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(*this, problem_, progress); });
    }

private:
    ProblemType& problem_;
};

template <typename ProblemType>
void offer(HostVariants& variants, const std::string& algorithm, const std::string& idea) {
    std::ranges::copy(loopVariants(algorithm, idea, runOf<Loops<ProblemType>, ProblemType>()),
                      std::back_inserter(variants));
}

} // namespace

HostVariants basicsLoops() {
    HostVariants variants;
    offer<AddProblem>(variants, "vector-add", "a loop over the elements");
    offer<AddProblem>(variants, "matrix-add", "a loop over the elements");
    offer<DotProblem>(variants, "dot", "a loop that sums in double");
    offer<NormProblem>(variants, "norm", "a loop for each row that sums in double");
    offer<TransposeProblem>(variants, "transpose", "two nested loops that write along rows");
    return variants;
}

} // namespace speedlab
