#include "backends/opencl/clblast/clblast.h"
#include "algorithms/jacobi/opencl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class ClBlastJacobi : public JacobiRun<ClBlastRun> {
public:
    ClBlastJacobi(const ClJob& context, JacobiProblem& problem) : JacobiRun(context, problem) {}

private:
    void multiply(std::size_t step) override {
        const std::size_t n = system.n;
        withReal(job.precision(), [&]<typename T>(T zero) {
            // CLBlast multiplies the old y by beta even if that is 0, so it must not be NaN.
            if (step == 0) {
                queue().enqueueFillBuffer(system.y, zero, 0, n * sizeof(T));
            }
            require(SPEEDLAB_CLBLAST(T, CLBlastSgemv, CLBlastDgemv)(
                CLBlastLayoutRowMajor, CLBlastTransposeNo, n, n, 1, system.a(), 0, n, system.x(), 0, 1, 0,
                system.y(), 0, 1, queueHandle(), nullptr));
        });
    }
};

} // namespace

ClVariants jacobiClblastVariants() {
    return {clBlastVariant("jacobi", "CLBlast's gemv at each step", runOf<ClBlastJacobi, JacobiProblem>())};
}

} // namespace speedlab
