#include "backends/opencl/clblast/clblast.h"
#include "algorithms/nmf/opencl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

/// CLBlast has no element-wise division, so the updates are the naive variant's.
class ClBlastNmf : public StepwiseNmf<ClBlastRun> {
public:
    ClBlastNmf(const ClJob& context, NmfProblem& nmf)
        : StepwiseNmf(context, nmf, context.kernel("nmf/naive.cl", "update")) {}

private:
    void multiply(const NmfProduct& product) override {
        const CLBlastTranspose left = product.transposesLeft() ? CLBlastTransposeYes : CLBlastTransposeNo;
        const CLBlastTranspose right = product.transposesRight() ? CLBlastTransposeYes : CLBlastTransposeNo;
        withReal(problem.precision, [&]<typename T>(T) {
            // The first iteration finds how much scratch memory its products need.
            if (std::size_t bytes = 0; ++products_ <= productsOfStep) {
                require(SPEEDLAB_CLBLAST(T, CLBlastSGemmTempBufferSize, CLBlastDGemmTempBufferSize)(
                    CLBlastLayoutRowMajor, left, right, product.m, product.n, product.k, 0,
                    product.leftStride(), 0, product.rightStride(), 0, product.n, queueHandle(), &bytes));
                if (bytes > workspaceBytes_) {
                    workspace_ = job.device().allocate(workspaceBytes_ = bytes);
                }
            }
            require(SPEEDLAB_CLBLAST(T, CLBlastSgemmWithTempBuffer, CLBlastDgemmWithTempBuffer)(
                CLBlastLayoutRowMajor, left, right, product.m, product.n, product.k, 1, array(product.left)(),
                0, product.leftStride(), array(product.right)(), 0, product.rightStride(), 0,
                array(product.result)(), 0, product.n, queueHandle(), nullptr, workspace_()));
        });
    }

    static constexpr std::size_t productsOfStep = 6;

    std::size_t products_ = 0;
    std::size_t workspaceBytes_ = 0;
    cl::Buffer workspace_;
};

} // namespace

ClVariants nmfClblastVariants() {
    return {clBlastVariant("nmf", "CLBlast's gemm for the six products, with its workspace kept",
                           runOf<ClBlastNmf, NmfProblem>())};
}

} // namespace speedlab
