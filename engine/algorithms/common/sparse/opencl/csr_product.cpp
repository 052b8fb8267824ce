#include "algorithms/common/sparse/opencl/csr_product.h"

#include <bit>

namespace speedlab {

CsrProduct::CsrProduct(const ClJob& job, const SparseMatrix& a, const InputBuffer& input, Step step)
    : rows_(a.rows), starts_(input(a.rowStarts.memory())), columns_(input(a.columnIndices.memory())),
      values_(input(a.values.memory())) {
    if (step == Step::Naive) {
        kernel_ = job.kernel("spmv/naive.cl", "spmv");
        group_ = job.groupFor(kernel_, 128);
        return;
    }
    job.fitted(128, [&](std::size_t items) {
        group_ = {job.tunable("group", items)};
        const std::size_t suiting = a.entries() >= 48 * a.rows ? 32 : 4;
        lanes_ = job.setting("lanes", std::min(suiting, group_[0]));
        if (!std::has_single_bit(lanes_) || group_[0] % lanes_ != 0) {
            throw DoesNotFit("lanes must be a power of two that divides the work-group of {}, and is {}",
                             group_[0], lanes_);
        }
        job.device().requireGroup(group_);
        kernel_ = job.kernel("spmv/vector.cl", "spmv", {{"LANES", lanes_}, {"GROUP", group_[0]}});
        kernel_.require(group_);
    });
}

void CsrProduct::operator()(const cl::Buffer& x, const cl::Buffer& y) {
    kernel_({{rows_ * lanes_}, group_}, rows_, starts_, columns_, values_, x, y);
}

} // namespace speedlab
