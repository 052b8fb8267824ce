#include "algorithms/dot.h"
#include "algorithms/transpose.h"
#include "algorithms/vector_add.h"
#include "backends/opencl/clblast/clblast.h"
#include "backends/opencl/variants.h"

namespace speedlab {
namespace {

/// BLAS adds only in place, so b is copied first.
class ClBlastAdd : public ClBlastRun {
public:
    ClBlastAdd(const ClJob& context, AddProblem& problem)
        : ClBlastRun(context), count_(problem.count), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), sum_(output(problem.sum.values.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(job.precision(), [this]<typename T>(T) {
            queue().enqueueCopyBuffer(b_, sum_, 0, 0, count_ * sizeof(T));
            require(SPEEDLAB_CLBLAST(T, CLBlastSaxpy, CLBlastDaxpy)(count_, 1, a_(), 0, 1, sum_(), 0, 1,
                                                                    queueHandle(), nullptr));
        });
    }

    std::size_t count_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer sum_;
};

/// CLBlast has a fixed number of partial sums, so f32 stays accurate only if a long vector goes in blocks.
class ClBlastDot : public ClBlastRun {
public:
    ClBlastDot(const ClJob& context, DotProblem& problem)
        : ClBlastRun(context), count_(problem.count), blocks_(dividedUp(count_, block)),
          a_(input(problem.a.values.memory())), b_(input(problem.b.values.memory())),
          dot_(output(problem.dot.memory())), parts_(blocks_ == 1 ? dot_ : scratch(blocks_)) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(job.precision(), [this]<typename T>(T) {
            for (std::size_t first = 0; first < count_; first += block) {
                require(SPEEDLAB_CLBLAST(T, CLBlastSdot, CLBlastDdot)(
                    std::min(block, count_ - first), parts_(), first / block, a_(), first, 1, b_(), first, 1,
                    queueHandle(), nullptr));
            }
            if (blocks_ > 1) {
                require(SPEEDLAB_CLBLAST(T, CLBlastSsum, CLBlastDsum)(blocks_, dot_(), 0, parts_(), 0, 1,
                                                                      queueHandle(), nullptr));
            }
        });
    }

    static constexpr std::size_t block = std::size_t{1} << 24;

    std::size_t count_;
    std::size_t blocks_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer dot_;
    cl::Buffer parts_;
};

class ClBlastOmatcopy : public ClBlastRun {
public:
    ClBlastOmatcopy(const ClJob& context, TransposeProblem& problem)
        : ClBlastRun(context), shape_(shapeOf(problem.a)), a_(input(problem.a.values.memory())),
          transposed_(output(problem.transposed.values.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(job.precision(), [this]<typename T>(T) {
            require(SPEEDLAB_CLBLAST(T, CLBlastSomatcopy, CLBlastDomatcopy)(
                CLBlastLayoutRowMajor, CLBlastTransposeYes, shape_.rows, shape_.columns, 1, a_(), 0,
                shape_.columns, transposed_(), 0, shape_.rows, queueHandle(), nullptr));
        });
    }

    Shape shape_;
    cl::Buffer a_;
    cl::Buffer transposed_;
};

} // namespace

ClVariants basicsWithClBlast() {
    return {clBlastVariant("vector-add", "a copy, then CLBlast's axpy", runOf<ClBlastAdd, AddProblem>()),
            clBlastVariant("matrix-add", "a copy, then CLBlast's axpy", runOf<ClBlastAdd, AddProblem>()),
            clBlastVariant("dot", "CLBlast's dot, in blocks", runOf<ClBlastDot, DotProblem>()),
            clBlastVariant("transpose", "CLBlast's omatcopy", runOf<ClBlastOmatcopy, TransposeProblem>())};
}

} // namespace speedlab
