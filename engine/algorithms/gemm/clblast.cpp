#include "algorithms/gemm/problem.h"

#include "backends/opencl/clblast/clblast.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class ClBlastGemm : public ClBlastRun {
public:
    ClBlastGemm(const ClJob& context, GemmProblem& problem)
        : ClBlastRun(context), problem_(problem), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), c_(output(problem.c.values.memory())) {
        std::size_t bytes = 0;
        withReal(problem.precision, [&]<typename T>(T) {
            SPEEDLAB_CLBLAST(T, CLBlastSGemmTempBufferSize, CLBlastDGemmTempBufferSize)
            (CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, problem.m, problem.n, problem.k,
             0, problem.k, 0, problem.n, 0, problem.n, queueHandle(), &bytes);
        });
        workspace_ = job.device().allocate(bytes);
    }

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(problem_.precision, [&]<typename T>(T) {
            require(SPEEDLAB_CLBLAST(T, CLBlastSgemmWithTempBuffer, CLBlastDgemmWithTempBuffer)(
                CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, problem_.m, problem_.n,
                problem_.k, 1, a_(), 0, problem_.k, b_(), 0, problem_.n, 0, c_(), 0, problem_.n,
                queueHandle(), nullptr, workspace_()));
        });
    }

    GemmProblem& problem_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer c_;
    cl::Buffer workspace_;
};

} // namespace

ClVariants gemmClblastVariants() {
    return {
        clBlastVariant("gemm", "CLBlast's gemm, with its workspace kept", runOf<ClBlastGemm, GemmProblem>())};
}

} // namespace speedlab
