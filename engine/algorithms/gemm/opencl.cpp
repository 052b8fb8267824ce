#include "algorithms/gemm/problem.h"

#include "algorithms/common/dense/opencl/gemm.h"
#include "backends/opencl/runtime/bands.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

#include <cmath>

namespace speedlab {
namespace {

class GemmRun : public ClRun {
protected:
    /// `effort` is its operations for each of a textbook kernel's, as a first guess at its time.
    GemmRun(const ClJob& context, GemmProblem& problem, double effort)
        : ClRun(context), n(problem.n), k(problem.k), a(input(problem.a.values.memory())),
          b(input(problem.b.values.memory())), c(output(problem.c.values.memory())),
          bands(job.device(), problem.m, effort * 2 * static_cast<double>(n * k),
                [this](std::size_t first, std::size_t rows) { multiply(first, rows); }) {}

    /// Queues those rows of C.
    virtual void multiply(std::size_t first, std::size_t rows) = 0;

    std::size_t n;
    std::size_t k;
    cl::Buffer a;
    cl::Buffer b;
    cl::Buffer c;
    Bands bands;

private:
    void enqueue(Progress& progress) override { bands.run(progress); }
};

/// The three teaching steps, whose kernels take the same arguments.
class PlainGemm : public GemmRun {
public:
    enum class Step { Naive, Local, Registers };

    PlainGemm(const ClJob& context, GemmProblem& problem, Step step) : GemmRun(context, problem, 1) {
        if (step == Step::Naive) {
            kernel_ = job.kernel("gemm/naive.cl", "gemm");
            group_ = job.groupFor(kernel_, 16, 16);
            return;
        }
        job.fitted(16, [&](std::size_t fittingTile) {
            const std::size_t tile = job.tunable("tile", fittingTile);
            item_ =
                step == Step::Registers ? job.tunable("item", job.precision() == Precision::F64 ? 4 : 8) : 1;
            group_ = {tile, tile};
            job.device().requireGroup(group_);
            job.device().requireLocalBytes(2 * tile * tile * item_ * bytesOf(job.precision()));
            kernel_ = step == Step::Local
                          ? job.kernel("gemm/local.cl", "gemm", {{"TILE", tile}})
                          : job.kernel("gemm/registers.cl", "gemm", {{"TILE", tile}, {"ITEM", item_}});
            kernel_.require(group_);
        });
    }

private:
    void multiply(std::size_t first, std::size_t rows) override {
        const std::size_t element = bytesOf(job.precision());
        kernel_({{dividedUp(n, item_), dividedUp(rows, item_)}, group_}, rows, n, k,
                bands.cut(a, k * element, first, rows), b, bands.cut(c, n * element, first, rows));
    }

    Kernel kernel_;
    Extents group_{};
    std::size_t item_ = 1;
};

class TunedGemm : public GemmRun {
public:
    TunedGemm(const ClJob& context, GemmProblem& problem, Gemm::Cores cores)
        : GemmRun(context, problem, 0.05), gemm_(job, cores) {}

private:
    void multiply(std::size_t first, std::size_t rows) override {
        gemm_({rows, n, k}, MatrixView{a, k}.from(first, 0), {b, n}, MatrixView{c, n}.from(first, 0));
    }

    Gemm gemm_;
};

} // namespace

ClVariants gemmOpenclVariants() {
    using Step = PlainGemm::Step;
    const Parameter tile = Parameter::tunable("tile", "the side of a work-group", {4, 8, 16, 32});
    Parameter item = Parameter::tunable("item", "the side of a work-item's block of C", {1, 2, 4, 8});
    item.maximum = 16;
    std::vector<Parameter> tuned = Gemm::parameters();
    tuned.push_back(shapeParameter());
    return {{{.algorithm = "gemm",
              .name = "naive",
              .summary = "a work-item for each element of C",
              .kernelFiles = {"gemm/naive.cl"},
              .parameters = groupParameters2d()},
             runOf<PlainGemm, GemmProblem>(Step::Naive)},
            {{.algorithm = "gemm",
              .name = "local",
              .summary = "tiling: a work-group reuses tiles from local memory",
              .kernelFiles = {"gemm/local.cl"},
              .parameters = {tile}},
             runOf<PlainGemm, GemmProblem>(Step::Local)},
            {{.algorithm = "gemm",
              .name = "registers",
              .summary = "register blocking: a work-item keeps a block of C",
              .kernelFiles = {"gemm/registers.cl"},
              .parameters = {tile, item}},
             runOf<PlainGemm, GemmProblem>(Step::Registers)},
            {{.algorithm = "gemm",
              .name = "tuned",
              .summary = "packed panels on a CPU; double-buffered tiles on a GPU",
              .kernelFiles = {"gemm/tuned.cl"},
              .parameters = tuned},
             runOf<TunedGemm, GemmProblem>(Gemm::Cores::Ordinary)},
            {{.algorithm = "gemm",
              .name = "tensor",
              .summary = "NVIDIA's tensor cores: f64, or f32 by 3xTF32",
              .kernelFiles = {"gemm/tensor.cl"},
              .parameters = Gemm::parameters()},
             runOf<TunedGemm, GemmProblem>(Gemm::Cores::Tensor)}};
}

} // namespace speedlab
