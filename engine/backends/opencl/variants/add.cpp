#include "algorithms/vector_add.h"
#include "backends/opencl/driver/failures.h"
#include "backends/opencl/operations/streaming.h"
#include "backends/opencl/runtime/cl_run.h"
#include "backends/opencl/variants.h"

namespace speedlab {
namespace {

class AddRun : public ClRun {
protected:
    AddRun(const ClJob& context, AddProblem& problem)
        : ClRun(context), count(problem.count), a(input(problem.a.values.memory())),
          b(input(problem.b.values.memory())), sum(output(problem.sum.values.memory())) {}

    std::size_t count;
    cl::Buffer a;
    cl::Buffer b;
    cl::Buffer sum;
};

class NaiveAdd : public AddRun {
public:
    NaiveAdd(const ClJob& context, AddProblem& problem)
        : AddRun(context, problem), kernel(job.kernel("add/naive.cl", "add")),
          group(job.groupFor(kernel, 256)) {}

protected:
    Kernel kernel;
    Extents group;

private:
    void enqueue(Progress& /*progress*/) override { kernel({{count}, group}, count, a, b, sum); }
};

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

class TunedAdd : public AddRun {
public:
    TunedAdd(const ClJob& context, AddProblem& problem)
        : AddRun(context, problem), shape_(job), kernel_(job.kernel("add/tuned.cl", "add", shape_.macros())),
          grid_{{shape_.isCpu ? shape_.cpuGroups(count) : dividedUp(count, shape_.width)},
                {shape_.groupFor(kernel_)}} {}

private:
    void enqueue(Progress& /*progress*/) override {
        kernel_(grid_, count, a, b, sum, shape_.exceedsCache(3 * count));
    }

    Streaming shape_;
    Kernel kernel_;
    Grid grid_;
};

} // namespace

ClVariants addKernels() {
    ClVariants variants;
    for (const std::string algorithm : {"vector-add", "matrix-add"}) {
        variants.push_back(
            {{"", algorithm, "naive", "a work-item for each element", {"add/naive.cl"}, {groupParameter()}},
             runOf<NaiveAdd, AddProblem>()});
        if (algorithm == "vector-add") {
            variants.push_back({{"",
                                 algorithm,
                                 "c-api",
                                 "the naive kernel, launched through the plain C API",
                                 {"add/naive.cl"},
                                 {groupParameter()}},
                                runOf<CApiAdd, AddProblem>()});
        }
        variants.push_back({{"",
                             algorithm,
                             "tuned",
                             "16 bytes an item on a GPU; stores past the cache on a CPU",
                             {"add/tuned.cl"},
                             Streaming::parameters()},
                            runOf<TunedAdd, AddProblem>()});
    }
    return variants;
}

} // namespace speedlab
