#include "algorithms/dot.h"
#include "algorithms/gemm.h"
#include "algorithms/iterations/jacobi_steps.h"
#include "algorithms/rotate.h"
#include "algorithms/vector_add.h"
#include "backends/opencl/operations/jacobi.h"
#include "backends/opencl/runtime/cl_run.h"
#include "backends/opencl/split/split_run.h"

namespace speedlab {
namespace {

/// Those rows of the matrix, taken as rows of `columns` elements, in place.
Matrix bandOf(const Matrix& matrix, std::size_t first, std::size_t count, std::size_t columns) {
    const Precision precision = matrix.values.precision();
    const std::size_t rowBytes = columns * bytesOf(precision);
    return {{count, columns}, {precision, matrix.values.memory().slice(first * rowBytes, count * rowBytes)}};
}

// Each narrow() turns a copy of the problem into that of a band, whose answer lies within the whole one's.

void narrow(AddProblem& part, std::size_t first, std::size_t count) {
    for (Matrix* vector : {&part.a, &part.b, &part.sum}) {
        *vector = bandOf(*vector, first, count, 1);
    }
    part.count = count;
}

void narrow(DotProblem& part, std::size_t first, std::size_t count) {
    part.a = bandOf(part.a, first, count, 1);
    part.b = bandOf(part.b, first, count, 1);
    part.count = count;
    part.dot = Numbers(part.dot.precision(), 1);
}

void narrow(GemmProblem& part, std::size_t first, std::size_t count) {
    part.a = bandOf(part.a, first, count, part.k);
    part.c = bandOf(part.c, first, count, part.n);
    part.m = count;
}

void narrow(RotateProblem& part, std::size_t first, std::size_t count) {
    const std::size_t rowBytes = part.turned.width * sizeof(Rgba);
    part.turned.pixels = Array<Rgba>(part.turned.pixels.memory().slice(first * rowBytes, count * rowBytes));
    Rotation& turn = part.rotation;
    const auto top = static_cast<double>(first);
    std::tie(turn.originX, turn.originY) = std::pair(turn.sourceX(0, top), turn.sourceY(0, top));
    part.turned.height = turn.height = count;
}

/// Where the bands need nothing from one another, any variant can take them.
template <typename ProblemType>
class IndependentBands : public SplitRun {
public:
    IndependentBands(const std::vector<ClJob>& members, const ClVariant& variant, ProblemType& problem,
                     std::size_t rows)
        : SplitRun(members, rows), whole(problem), variant_(variant) {}

protected:
    ProblemType& whole;

private:
    Part makePart(const ClJob& member, std::size_t first, std::size_t count) override {
        auto problem = std::make_unique<ProblemType>(whole);
        narrow(*problem, first, count);
        std::unique_ptr<Run> run = variant_.create(member, *problem);
        return {std::move(problem), std::move(run)};
    }

    const ClVariant& variant_;
};

class SplitRotate : public IndependentBands<RotateProblem> {
public:
    using IndependentBands::IndependentBands;

    void deliver() override {
        SplitRun::deliver();
        whole.filterModel = dynamic_cast<RotateProblem&>(*parts().front().problem).filterModel;
    }
};

class SplitDot : public IndependentBands<DotProblem> {
public:
    using IndependentBands::IndependentBands;

    void poison() override {
        for (const Part& part : parts()) {
            part.problem->poison();
        }
        SplitRun::poison();
    }

    void deliver() override {
        SplitRun::deliver();
        double sum = 0;
        for (const Part& part : parts()) {
            sum += dynamic_cast<DotProblem&>(*part.problem).dot.at(0);
        }
        withReal(whole.dot.precision(), [&]<typename T>(T) { whole.dot.as<T>()[0] = static_cast<T>(sum); });
    }
};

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

/// Every step needs all of x on every device, so the devices meet on the host, within the clock.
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

} // namespace

std::unique_ptr<Run> splitAmong(const std::vector<ClJob>& members, const ClVariant& variant,
                                Problem& problem) {
    if (auto* add = dynamic_cast<AddProblem*>(&problem)) {
        return std::make_unique<IndependentBands<AddProblem>>(members, variant, *add, add->count);
    }
    if (auto* dot = dynamic_cast<DotProblem*>(&problem)) {
        return std::make_unique<SplitDot>(members, variant, *dot, dot->count);
    }
    if (auto* gemm = dynamic_cast<GemmProblem*>(&problem)) {
        return std::make_unique<IndependentBands<GemmProblem>>(members, variant, *gemm, gemm->m);
    }
    if (auto* rotate = dynamic_cast<RotateProblem*>(&problem)) {
        return std::make_unique<SplitRotate>(members, variant, *rotate, rotate->turned.height);
    }
    auto* jacobi = dynamic_cast<JacobiProblem*>(&problem);
    if (jacobi == nullptr || variant.info.name != "tuned") {
        throw Unsupported("{}/{} cannot be split among devices", variant.info.algorithm, variant.info.name);
    }
    return std::make_unique<SplitJacobi>(members, *jacobi);
}

} // namespace speedlab
