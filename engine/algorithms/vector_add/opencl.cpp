#include "algorithms/common/addition/opencl_add.h"
#include "backends/opencl/driver/failures.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

/// The naive kernel again, given its arguments and launched by the C functions in place of the C++ bindings.
class CApiAdd : public NaiveAdd {
public:
    using NaiveAdd::NaiveAdd;

    bool wasCold() const override { return launches_ == 1; }

private:
    static void require(cl_int status, const char* function) {
        if (status != CL_SUCCESS) {
            throw Error("{} gave {}", function, openClErrorName(status));
        }
    }

    void enqueue(Progress& /*progress*/) override {
        cl_kernel add = kernel.handle();
        const auto length = static_cast<cl_int>(count);
        require(clSetKernelArg(add, 0, sizeof(cl_int), &length), "clSetKernelArg");
        cl_uint index = 1;
        for (cl_mem buffer : {a(), b(), sum()}) {
            require(clSetKernelArg(add, index++, sizeof(cl_mem), static_cast<const void*>(&buffer)),
                    "clSetKernelArg");
        }
        const std::size_t items = roundedUp(count, group[0]);
        // The first launch goes the usual way, which tells a slow compiler from an endless kernel.
        if (launches_ == 0) {
            kernel({{count}, group}, count, a, b, sum);
        } else {
            require(
                clEnqueueNDRangeKernel(queue()(), add, 1, nullptr, &items, group.data(), 0, nullptr, nullptr),
                "clEnqueueNDRangeKernel");
        }
        ++launches_;
    }

    std::size_t launches_ = 0;
};

} // namespace

ClVariants vectorAddOpenclVariants() {
    return {naiveAddVariant("vector-add"),
            {{.algorithm = "vector-add",
              .name = "c-api",
              .summary = "the naive kernel, launched through the plain C API",
              .kernelFiles = {"add/naive.cl"},
              .parameters = {groupParameter()}},
             runOf<CApiAdd, AddProblem>()},
            tunedAddVariant("vector-add")};
}

} // namespace speedlab
