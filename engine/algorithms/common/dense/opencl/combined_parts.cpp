#include "algorithms/common/dense/opencl/combined_parts.h"

namespace speedlab {

CombinedParts::CombinedParts(const ClJob& job, std::size_t mostParts, By by)
    : realBytes_(bytesOf(job.precision())), by_(by), parts_(job.device().allocate(mostParts * realBytes_)),
      kernel_(job.kernel("common/combine_parts.cl", "combineParts")), items_(job.traits().suitsCpuShape() ? 1
                                                                             : mostParts > 2048 ? 1024
                                                                                                : 256) {
    // This is not the variant's own kernel, so what does not fit here leaves its tuned parameters alone.
    for (;; items_ /= 2) {
        try {
            kernel_.require({items_});
            return;
        } catch (const DoesNotFit&) {
            if (items_ == 1) {
                throw;
            }
        }
    }
}

void CombinedParts::into(const cl::Buffer& result, std::size_t count, std::size_t place) {
    kernel_({{items_}, {items_}}, count, parts_, cl_int{by_ == By::Largest}, result, place,
            cl::Local(items_ * realBytes_));
}

} // namespace speedlab
