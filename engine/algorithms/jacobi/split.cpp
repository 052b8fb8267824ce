#include "algorithms/jacobi/opencl_rows.h"
#include "algorithms/jacobi/steps.h"
#include "backends/opencl/runtime/cl_run.h"
#include "backends/opencl/split/independent_bands.h"
#include "found/splitters.h"

namespace speedlab {
namespace {

/// One device's rows of y = A x, from the host's x to the host's y.
class ProductBand : public ClRun {
public:
    ProductBand(const ClJob& member, const Matrix& band, Memory x, Memory y)
        : ClRun(member), rows_(band.rows), n_(band.columns), hostX_(std::move(x)), hostY_(std::move(y)),
          product_(job), a_(input(band.values.memory())), x_(scratch(n_)), y_(scratch(rows_)) {}

private:
    void enqueue(Progress& /*progress*/) override {
        queue().enqueueWriteBuffer(x_, CL_FALSE, 0, hostX_.size(), hostX_.data());
        product_.product(rows_, n_, a_, x_, y_);
        queue().enqueueReadBuffer(y_, CL_FALSE, 0, hostY_.size(), hostY_.data());
    }

    std::size_t rows_;
    std::size_t n_;
    Memory hostX_;
    Memory hostY_;
    JacobiRows product_;
    cl::Buffer a_;
    cl::Buffer x_;
    cl::Buffer y_;
};

/// Every step needs all of x on every device, so the devices meet on the host, which is timed.
class SplitJacobi : public SplitRun {
public:
    SplitJacobi(const std::vector<ClJob>& members, JacobiProblem& problem)
        : SplitRun(members, problem.n), problem_(problem), x_(problem.n, 1, problem.a.values.precision()),
          y_(problem.n, 1, problem.a.values.precision()) {}

    void execute(Progress& progress) override {
        withReal(x_.values.precision(), [&]<typename T>(T) {
            solveOnHost<T>(problem_, [&](const T* x, T* y) {
                std::copy_n(x, problem_.n, x_.values.as<T>().begin());
                SplitRun::execute(progress);
                std::ranges::copy(y_.values.as<T>(), y);
                progress();
            });
        });
    }

private:
    Part makePart(const ClJob& member, std::size_t first, std::size_t count) override {
        return {nullptr, std::make_unique<ProductBand>(member, bandOf(problem_.a, first, count, problem_.n),
                                                       x_.values.memory(),
                                                       bandOf(y_, first, count, 1).values.memory())};
    }

    JacobiProblem& problem_;
    Matrix x_;
    Matrix y_;
};

std::unique_ptr<Run> splitJacobi(const std::vector<ClJob>& members, const ClVariant& /*variant*/,
                                 Problem& problem) {
    return std::make_unique<SplitJacobi>(members, dynamic_cast<JacobiProblem&>(problem));
}

} // namespace

Splitter jacobiSplitter() {
    return {.algorithm = "jacobi", .create = splitJacobi, .onlyVariant = "tuned"};
}

} // namespace speedlab
