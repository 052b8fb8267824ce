#include "algorithms/common/sparse/host_csr.h"

namespace speedlab {
namespace {

/// SIMD does not help here: gathering x into vectors costs more than they save.
template <typename T>
void spmvRows(const SparseMatrix& a, const T* values, const T* x, T* y, std::size_t first, std::size_t last) {
    const std::int32_t* starts = a.rowStarts.data();
    const std::int32_t* columns = a.columnIndices.data();
    for (std::size_t row = first; row < last; ++row) {
        T sum = 0;
        for (std::int32_t entry = starts[row]; entry < starts[row + 1]; ++entry) {
            sum += values[entry] * x[columns[entry]];
        }
        y[row] = sum;
    }
}

} // namespace

template <typename T>
void CsrLoops::operator()(const T* x, T* y) const {
    constexpr std::size_t worthAThread = 8192;
    const T* values = a_.values.as<T>().data();
    const std::size_t parts = a_.entries() < 2 * worthAThread ? 1 : threads_;
    const auto firstRowOf = [&](std::size_t part) -> std::size_t {
        const auto entry = static_cast<std::int32_t>(a_.entries() * part / parts);
        return part == parts ? a_.rows : std::ranges::lower_bound(a_.rowStarts, entry) - a_.rowStarts.begin();
    };
#pragma omp parallel for schedule(static) num_threads(threads_) if (parts > 1)
    for (std::size_t part = 0; part < parts; ++part) {
        spmvRows(a_, values, x, y, firstRowOf(part), firstRowOf(part + 1));
    }
}

template void CsrLoops::operator()(const float*, float*) const;
template void CsrLoops::operator()(const double*, double*) const;

} // namespace speedlab
