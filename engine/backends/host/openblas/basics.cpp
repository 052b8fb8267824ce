#include "algorithms/dot.h"
#include "algorithms/norm.h"
#include "algorithms/transpose.h"
#include "algorithms/vector_add.h"
#include "backends/host/openblas/openblas.h"
#include "backends/host/variants.h"

#include <mutex>

namespace speedlab {
namespace {

/// A block stays in the first cache between two routines, and its f32 sum stays accurate.
constexpr std::size_t block = 4096;

/// Calls routine(first, length) for each block of [first, last).
template <typename Routine>
void forBlocks(std::size_t first, std::size_t last, const Routine& routine) {
    for (; first < last; first += block) {
        routine(first, static_cast<int>(std::min(block, last - first)));
    }
}

/// BLAS adds only in place, so b is copied first.
template <typename T>
void callBlas(const HostRun& run, AddProblem& problem, Progress& progress) {
    const auto copy = SPEEDLAB_BLAS(T, cblas_scopy, cblas_dcopy);
    const auto axpy = SPEEDLAB_BLAS(T, cblas_saxpy, cblas_daxpy);
    const T* a = problem.a.values.as<T>().data();
    const T* b = problem.b.values.as<T>().data();
    T* sum = problem.sum.values.as<T>().data();
    run.share(problem.count, 1, progress, [&](std::size_t first, std::size_t last) {
        forBlocks(first, last, [&](std::size_t at, int length) {
            copy(length, b + at, 1, sum + at, 1);
            axpy(length, 1, a + at, 1, sum + at, 1);
        });
    });
}

template <typename T>
void callBlas(const HostRun& run, DotProblem& problem, Progress& progress) {
    const auto dot = SPEEDLAB_BLAS(T, cblas_sdot, cblas_ddot);
    const T* a = problem.a.values.as<T>().data();
    const T* b = problem.b.values.as<T>().data();
    std::atomic<double> total = 0;
    run.share(problem.count, 2, progress, [&](std::size_t first, std::size_t last) {
        double sum = 0;
        forBlocks(first, last, [&](std::size_t at, int length) { sum += dot(length, a + at, 1, b + at, 1); });
        total += sum;
    });
    problem.dot.as<T>()[0] = static_cast<T>(total);
}

/// LAPACK's lange is a plain loop on one thread.
template <typename T>
void callBlas(const HostRun& run, NormProblem& problem, Progress& progress) {
    const auto asum = SPEEDLAB_BLAS(T, cblas_sasum, cblas_dasum);
    const T* a = problem.a.values.as<T>().data();
    const std::size_t columns = problem.a.columns;
    double norm = 0;
    std::mutex guard;
    run.share(problem.a.rows, columns, progress, [&](std::size_t first, std::size_t last) {
        double largest = 0;
        for (std::size_t row = first; row < last; ++row) {
            double sum = 0;
            forBlocks(row * columns, (row + 1) * columns,
                      [&](std::size_t at, int length) { sum += asum(length, a + at, 1); });
            largest = std::max(largest, sum);
        }
        const std::scoped_lock lock(guard);
        norm = std::max(norm, largest);
    });
    problem.norm.as<T>()[0] = static_cast<T>(norm);
}

template <typename T>
void callBlas(const HostRun& run, TransposeProblem& problem, Progress& progress) {
    const auto omatcopy = SPEEDLAB_BLAS(T, cblas_somatcopy, cblas_domatcopy);
    constexpr std::size_t side = 512;
    const std::size_t rows = problem.a.rows;
    const std::size_t columns = problem.a.columns;
    const std::size_t down = (rows + side - 1) / side;
    T* a = problem.a.values.as<T>().data();
    T* transposed = problem.transposed.values.as<T>().data();
    run.share(down * ((columns + side - 1) / side), side * side, progress,
              [&](std::size_t first, std::size_t last) {
                  for (std::size_t tile = first; tile < last; ++tile) {
                      const std::size_t top = tile % down * side;
                      const std::size_t left = tile / down * side;
                      omatcopy(CblasRowMajor, CblasTrans, static_cast<int>(std::min(side, rows - top)),
                               static_cast<int>(std::min(side, columns - left)), 1, a + top * columns + left,
                               static_cast<int>(columns), transposed + left * rows + top,
                               static_cast<int>(rows));
                  }
              });
}

/// OpenBLAS runs most of these routines on one thread, so our threads each call it for blocks of their own.
template <typename ProblemType>
class InBlocks : public OpenBlasRun {
public:
    InBlocks(const Job& job, ProblemType& problem) : OpenBlasRun(job), problem_(problem) {
        SPEEDLAB_FUNCTION(openBlas(), openblas_set_num_threads)(1);
    }

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { callBlas<T>(*this, problem_, progress); });
    }

private:
    ProblemType& problem_;
};

template <typename ProblemType>
HostVariant variantOf(const std::string& algorithm, const std::string& routines) {
    return openBlasVariant(algorithm, "OpenBLAS's " + routines + ", on blocks shared among threads",
                           runOf<InBlocks<ProblemType>, ProblemType>());
}

} // namespace

HostVariants basicsWithOpenBlas() {
    return {variantOf<AddProblem>("vector-add", "copy and axpy"),
            variantOf<AddProblem>("matrix-add", "copy and axpy"), variantOf<DotProblem>("dot", "dot"),
            variantOf<NormProblem>("norm", "asum"), variantOf<TransposeProblem>("transpose", "omatcopy")};
}

} // namespace speedlab
