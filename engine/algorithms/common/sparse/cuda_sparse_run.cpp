#include "algorithms/common/sparse/cuda_sparse_run.h"

namespace speedlab {

CusparseRun::CusparseRun(const CudaJob& context, const SparseMatrix& a)
    : CudaRun(context), empty_(a.entries() == 0) {
    const SharedLibrary& library = cusparseLibrary().load();
    cusparseSpMatDescr_t matrix = nullptr;
    SPEEDLAB_NVIDIA(cusparseCreateCsr)
    (&matrix, static_cast<std::int64_t>(a.rows), static_cast<std::int64_t>(a.columns),
     static_cast<std::int64_t>(a.entries()), input(a.rowStarts.memory()).address,
     input(a.columnIndices.memory()).address, input(a.values.memory()).address, CUSPARSE_INDEX_32I,
     CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, realType());
    matrix_ = {matrix, SPEEDLAB_FUNCTION(library, cusparseDestroySpMat)};

    // The analysis wants vectors too. Each product puts its own in their place.
    const auto describe = [&](std::size_t length) {
        cusparseDnVecDescr_t vector = nullptr;
        SPEEDLAB_NVIDIA(cusparseCreateDnVec)
        (&vector, static_cast<std::int64_t>(length), scratch(length).address, realType());
        return std::shared_ptr<cusparseDnVecDescr>(vector, SPEEDLAB_FUNCTION(library, cusparseDestroyDnVec));
    };
    x_ = describe(a.columns);
    y_ = describe(a.rows);
}

template <typename Function, typename Last>
void CusparseRun::call(const Function& function, Last last) {
    withReal(precision(), [&]<typename T>(T zero) {
        const T one = 1;
        function(cusparse_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_.get(), x_.get(), &zero, y_.get(),
                 realType(), CUSPARSE_SPMV_ALG_DEFAULT, last);
    });
}

bool CusparseRun::setUp() {
    CudaRun::setUp();
    if (!empty_) {
        upload();
        std::size_t bytes = 0;
        call(SPEEDLAB_NVIDIA(cusparseSpMV_bufferSize), &bytes);
        workspace_ = allocate(bytes);
#if CUDART_VERSION >= 12040
        call(SPEEDLAB_NVIDIA(cusparseSpMV_preprocess), workspace_.address);
#endif
        device.finish();
    }
    return true;
}

void CusparseRun::product(const DeviceArray& x, const DeviceArray& y) {
    if (empty_) {
        require(cudaMemsetAsync(y.address, 0, y.bytes, stream()), "cudaMemsetAsync");
        return;
    }
    SPEEDLAB_NVIDIA(cusparseDnVecSetValues)(x_.get(), x.address);
    SPEEDLAB_NVIDIA(cusparseDnVecSetValues)(y_.get(), y.address);
    call(SPEEDLAB_NVIDIA(cusparseSpMV), workspace_.address);
}

} // namespace speedlab
