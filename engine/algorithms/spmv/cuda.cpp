#include "algorithms/spmv/problem.h"

#include "algorithms/common/sparse/cuda_sparse_run.h"
#include "found/cuda_variants.h"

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

CudaVariants spmvCudaVariants() {
    return {cudaLibraryVariant("spmv", "cuSPARSE's SpMV on CSR, after its preprocessing", cusparseLibrary(),
                               runOf<CusparseSpmv, SpmvProblem>())};
}

} // namespace speedlab
