#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "algorithms/common/dense/opencl/streaming.h"
#include "backends/opencl/runtime/cl_run.h"

namespace speedlab {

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

inline ClVariant naiveAddVariant(const std::string& algorithm) {
    return {{.algorithm = algorithm,
             .name = "naive",
             .summary = "a work-item for each element",
             .kernelFiles = {"add/naive.cl"},
             .parameters = {groupParameter()}},
            runOf<NaiveAdd, AddProblem>()};
}

inline ClVariant tunedAddVariant(const std::string& algorithm) {
    return {{.algorithm = algorithm,
             .name = "tuned",
             .summary = "16-byte loads on a GPU; non-temporal stores on a CPU",
             .kernelFiles = {"add/tuned.cl"},
             .parameters = Streaming::parameters()},
            runOf<TunedAdd, AddProblem>()};
}

} // namespace speedlab
