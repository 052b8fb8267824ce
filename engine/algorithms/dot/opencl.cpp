#include "algorithms/dot/problem.h"

#include "algorithms/common/dense/opencl/combined_parts.h"
#include "algorithms/common/dense/opencl/streaming.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

struct DotLaunch {
    Kernel kernel;
    std::size_t items;
    std::size_t groups;
};

DotLaunch naiveLaunch(const ClJob& job, std::size_t count) {
    const Kernel kernel = job.kernel("dot/naive.cl", "dotProduct");
    const std::size_t items = job.groupFor(kernel, 256)[0];
    return {kernel, items, dividedUp(count, items)};
}

DotLaunch tunedLaunch(const ClJob& job, std::size_t count) {
    const Streaming shape(job);
    const Kernel kernel = job.kernel("dot/tuned.cl", "dotProduct", shape.macros());
    if (shape.isCpu) {
        return {kernel, 1, shape.cpuGroups(count)};
    }
    const std::size_t items = shape.groupFor(kernel);
    const std::size_t rounds = dividedUp(count, items * shape.width);
    // Short vectors are spread more thinly, so that each compute unit has several work-groups.
    const std::size_t depth =
        std::min(job.tunable("depth", 8), std::max<std::size_t>(rounds / (8 * job.traits().computeUnits), 4));
    return {kernel, items, dividedUp(rounds, depth)};
}

class DotRun : public ClRun {
public:
    DotRun(const ClJob& context, DotProblem& problem, DotLaunch (*choose)(const ClJob&, std::size_t))
        : ClRun(context), count_(problem.count), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), dot_(output(problem.dot.memory())),
          launch_(choose(job, count_)), partialSums_(job, launch_.groups, CombinedParts::By::Sum) {}

private:
    void enqueue(Progress& /*progress*/) override {
        auto& [kernel, items, groups] = launch_;
        kernel({{groups * items}, {items}}, count_, a_, b_, groups == 1 ? dot_ : partialSums_.buffer(),
               localScratch(job, items));
        if (groups > 1) {
            partialSums_.into(dot_, groups);
        }
    }

    std::size_t count_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer dot_;
    DotLaunch launch_;
    CombinedParts partialSums_;
};

} // namespace

ClVariants dotOpenclVariants() {
    Parameter depth =
        Parameter::tunable("depth", "vectors that a work-item sums (on a GPU)", {4, 8, 16, 32, 64});
    depth.maximum = 256;
    return {{{.algorithm = "dot",
              .name = "naive",
              .summary = "a product for each work-item, then a tree reduction in local memory",
              .kernelFiles = {"dot/naive.cl"},
              .parameters = {groupParameter()}},
             runOf<DotRun, DotProblem>(naiveLaunch)},
            {{.algorithm = "dot",
              .name = "tuned",
              .summary = "each work-item sums many products before the tree",
              .kernelFiles = {"dot/tuned.cl"},
              .parameters = {groupParameter(), depth, shapeParameter()}},
             runOf<DotRun, DotProblem>(tunedLaunch)}};
}

} // namespace speedlab
