#include "algorithms/common/sparse/cuda_sparse_run.h"

#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "core/limits.h"
#include "problem/parallel.h"

namespace speedlab {
namespace {

/// cuSPARSE's sliced ELLPACK: the rows as they come, and the column -1 for padding.
struct SlicedEll {
    SlicedEll(const SparseMatrix& a, std::size_t height)
        : height(height), slices(dividedUp(a.rows, height)), offsets(slices + 1) {
        inParallel(slices, height, [&](std::size_t first, std::size_t last) {
            for (std::size_t row = first * height; row < std::min(last * height, a.rows); ++row) {
                std::int32_t& longest = offsets[row / height + 1];
                longest = std::max(longest, a.rowStarts[row + 1] - a.rowStarts[row]);
            }
        });
        std::size_t padded = 0;
        for (std::int32_t& offset : offsets) {
            padded += offset * height;
            offset = static_cast<std::int32_t>(padded);
        }
        if (padded > std::min<std::size_t>(2 * a.entries() + (1 << 22), maxMatrixCount)) {
            throw Unsupported("the rows are too uneven for sliced ELLPACK: padding turns {} entries into {}",
                              a.entries(), padded);
        }
        columns = Array<std::int32_t>(padded);
        values = Numbers(a.values.precision(), padded);
        withReal(values.precision(), [&]<typename T>(T) { fill<T>(a); });
    }

    template <typename T>
    void fill(const SparseMatrix& a) const {
        const std::span<T> from = a.values.as<T>();
        const std::span<T> to = values.as<T>();
        inParallel(slices, 1 + to.size() / slices, [&](std::size_t first, std::size_t last) {
            std::fill(columns.data() + offsets[first], columns.data() + offsets[last], -1);
            for (std::size_t row = first * height; row < std::min(last * height, a.rows); ++row) {
                std::size_t place = offsets[row / height] + row % height;
                for (auto entry = a.rowStarts[row]; entry < a.rowStarts[row + 1]; ++entry, place += height) {
                    columns[place] = a.columnIndices[entry];
                    to[place] = from[entry];
                }
            }
        });
    }

    std::size_t height;
    std::size_t slices;
    Array<std::int32_t> offsets;
    Array<std::int32_t> columns;
    Numbers values;
};

} // namespace

CusparseRun::CusparseRun(const CudaJob& context, SparseMatrix a, CusparseFormat format)
    : CudaRun(context), a_(std::move(a)), format_(a_.entries() == 0 ? CusparseFormat::Csr : format) {
    if (format_ == CusparseFormat::Csr) {
        describeCsr();
    }
    // The analysis wants vectors too. Each product puts its own in their place.
    const auto describe = [&](std::size_t length) {
        cusparseDnVecDescr_t vector = nullptr;
        SPEEDLAB_NVIDIA(cusparseCreateDnVec)
        (&vector, static_cast<std::int64_t>(length), scratch(length).address, realType());
        return std::shared_ptr<cusparseDnVecDescr>(
            vector, SPEEDLAB_FUNCTION(cusparseLibrary().load(), cusparseDestroyDnVec));
    };
    x_ = describe(a_.columns);
    y_ = describe(a_.rows);
}

void CusparseRun::describeCsr() {
    pattern_ = {input(a_.rowStarts.memory()), input(a_.columnIndices.memory())};
    cusparseSpMatDescr_t matrix = nullptr;
    SPEEDLAB_NVIDIA(cusparseCreateCsr)
    (&matrix, static_cast<std::int64_t>(a_.rows), static_cast<std::int64_t>(a_.columns),
     static_cast<std::int64_t>(a_.entries()), pattern_[0].address, pattern_[1].address,
     input(a_.values.memory()).address, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
     realType());
    matrix_ = {matrix, SPEEDLAB_FUNCTION(cusparseLibrary().load(), cusparseDestroySpMat)};
}

void CusparseRun::describeSlicedEll() {
#if CUDART_VERSION >= 12020
    const std::int64_t height =
        job.userParameters.contains("height") ? integerOf(job.userParameters, "height") : 32;
    parameters["height"] = height;
    noteLibrary("on SELL");
    const SlicedEll sliced(a_, height);
    pattern_ = {input(sliced.offsets.memory()), input(sliced.columns.memory())};
    cusparseSpMatDescr_t matrix = nullptr;
    SPEEDLAB_NVIDIA(cusparseCreateSlicedEll)
    (&matrix, static_cast<std::int64_t>(a_.rows), static_cast<std::int64_t>(a_.columns),
     static_cast<std::int64_t>(a_.entries()), static_cast<std::int64_t>(sliced.values.size()), height,
     pattern_[0].address, pattern_[1].address, input(sliced.values.memory()).address, CUSPARSE_INDEX_32I,
     CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, realType());
    matrix_ = {matrix, SPEEDLAB_FUNCTION(cusparseLibrary().load(), cusparseDestroySpMat)};
#else
    throw Unsupported("cuSPARSE's sliced ELLPACK needs a build with CUDA 12.2 or later");
#endif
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
    if (format_ == CusparseFormat::SlicedEll) {
        describeSlicedEll();
    }
    CudaRun::setUp();
    if (a_.entries() != 0) {
        for (const DeviceArray& array : pattern_) {
            uploadEarly(array);
        }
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
    if (a_.entries() == 0) {
        require(cudaMemsetAsync(y.address, 0, y.bytes, stream()), "cudaMemsetAsync");
        return;
    }
    SPEEDLAB_NVIDIA(cusparseDnVecSetValues)(x_.get(), x.address);
    SPEEDLAB_NVIDIA(cusparseDnVecSetValues)(y_.get(), y.address);
    call(SPEEDLAB_NVIDIA(cusparseSpMV), workspace_.address);
}

CudaVariants
cusparseVariants(const std::string& algorithm, const std::string& rest,
                 const std::function<decltype(CudaVariant::create)(CusparseFormat)>& creatorFor) {
    CudaVariant sliced = cudaLibraryVariant(algorithm, "cuSPARSE's SpMV on sliced ELLPACK (SELL)" + rest,
                                            cusparseLibrary(), creatorFor(CusparseFormat::SlicedEll));
    sliced.info.name = "library-sell";
    sliced.info.parameters = {Parameter::integer("height", "the rows of a slice", "", 1, 1024)};
    return {sliced, cudaLibraryVariant(algorithm, "cuSPARSE's SpMV on CSR" + rest, cusparseLibrary(),
                                       creatorFor(CusparseFormat::Csr))};
}

} // namespace speedlab
