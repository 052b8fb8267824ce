#include "algorithms/spmv.h"

#include "backends/cuda/variants.h"
#include "backends/cuda/variants/cusparse_run.h"

namespace speedlab {
namespace {

class CusparseSpmv : public CusparseRun {
public:
    CusparseSpmv(const CudaJob& context, SpmvProblem& problem)
        : CusparseRun(context, problem.a), x_(input(problem.x.memory())), y_(output(problem.y.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override { product(x_, y_); }

    DeviceArray x_;
    DeviceArray y_;
};

} // namespace

CudaVariants spmvWithCuda() {
    return {cudaLibraryVariant("spmv", "cuSPARSE's SpMV on compressed rows, after its preprocessing",
                               cusparseLibrary(), runOf<CusparseSpmv, SpmvProblem>())};
}

} // namespace speedlab
