#pragma once

#include "backends/cuda/runtime/cuda_run.h"

namespace speedlab {

/// A run with a sparse matrix that cuSPARSE has analysed.
class CusparseRun : public CudaRun {
public:
    bool setUp() override;

protected:
    CusparseRun(const CudaJob& context, const SparseMatrix& a);

    /// Queues y = A x.
    void product(const DeviceArray& x, const DeviceArray& y);

private:
    /// Calls one of the functions that share cusparseSpMV's arguments up to the last.
    template <typename Function, typename Last>
    void call(const Function& function, Last last);

    cusparseHandle_t cusparse_ = useCusparse();
    std::shared_ptr<cusparseSpMatDescr> matrix_;
    std::shared_ptr<cusparseDnVecDescr> x_;
    std::shared_ptr<cusparseDnVecDescr> y_;
    DeviceArray workspace_;
    bool empty_;
};

} // namespace speedlab
