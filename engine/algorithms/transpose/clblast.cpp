#include "backends/opencl/clblast/clblast.h"
#include "algorithms/transpose/problem.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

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

ClVariants transposeClblastVariants() {
    return {clBlastVariant("transpose", "CLBlast's omatcopy", runOf<ClBlastOmatcopy, TransposeProblem>())};
}

} // namespace speedlab
