#include "algorithms/reduce/problem.h"

#include "algorithms/common/dense/opencl/combined_parts.h"
#include "algorithms/common/dense/opencl/streaming.h"
#include "algorithms/common/vectors/opencl_launches.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class ReduceRun : public ClRun {
protected:
    ReduceRun(const ClJob& context, ReduceProblem& problem)
        : ClRun(context), count(problem.x().size()), x(input(problem.x().memory())),
          sum(output(problem.sum.memory())) {}

    std::size_t count;
    cl::Buffer x;
    cl::Buffer sum;
};

/// A teaching kernel, launched on its own partial sums until one is left.
class TreeReduce : public ReduceRun {
public:
    TreeReduce(const ClJob& context, ReduceProblem& problem, const std::string& file)
        : ReduceRun(context, problem), kernel_(job.kernel(file, "reduce")),
          items_(powerOfTwoGroup(job, kernel_)) {
        if (items_ == 1) {
            levels_.push_back(finish_.emplace(job, count, CombinedParts::By::Sum).buffer());
            return;
        }
        for (std::size_t left = dividedUp(count, items_); left > 1; left = dividedUp(left, items_)) {
            levels_.push_back(scratch(left));
        }
        levels_.push_back(sum);
    }

private:
    void enqueue(Progress& /*progress*/) override {
        const cl::Buffer* from = &x;
        std::size_t left = count;
        for (const cl::Buffer& partialSums : levels_) {
            kernel_({{left}, {items_}}, left, *from, partialSums, localScratch(job, items_));
            from = &partialSums;
            left = dividedUp(left, items_);
        }
        if (finish_) {
            finish_->into(sum, count);
        }
    }

    Kernel kernel_;
    std::size_t items_;
    std::vector<cl::Buffer> levels_;
    /// For work-groups of one work-item, which leave as many sums as they were given.
    std::optional<CombinedParts> finish_;
};

class TunedReduce : public ReduceRun {
public:
    TunedReduce(const ClJob& context, ReduceProblem& problem)
        : ReduceRun(context, problem), shape_(job), finishesItself_(!shape_.isCpu && hasWarpPtx(job)),
          kernel_(job.kernel("reduce/tuned.cl", "reduce", macros())),
          items_(shape_.isCpu ? 1 : job.groupFor(kernel_, finishesItself_ ? 512 : 256)[0]),
          groups_(shape_.isCpu ? shape_.cpuGroups(count) : gpuGroups()),
          partialSums_(job, groups_, CombinedParts::By::Sum), finished_(filledWords(job, 1, 0)) {}

private:
    Macros macros() const {
        Macros all = shape_.macros();
        all["PTX"] = finishesItself_ ? 1 : 0;
        return all;
    }

    /// Short vectors are spread more thinly, so that each compute unit has several work-groups.
    std::size_t gpuGroups() const {
        const std::size_t rounds = dividedUp(count, items_ * shape_.width);
        const std::size_t spread = std::bit_ceil(rounds / (4 * job.traits().computeUnits));
        return dividedUp(rounds, job.tunable("depth", std::clamp<std::size_t>(spread, 4, 64)));
    }

    void enqueue(Progress& /*progress*/) override {
        const bool isAlone = groups_ == 1 && !finishesItself_;
        kernel_({{groups_ * items_}, {items_}}, count, x, isAlone ? sum : partialSums_.buffer(),
                localScratch(job, items_), finished_, sum);
        if (!isAlone && !finishesItself_) {
            partialSums_.into(sum, groups_);
        }
    }

    Streaming shape_;
    bool finishesItself_;
    Kernel kernel_;
    std::size_t items_;
    std::size_t groups_;
    CombinedParts partialSums_;
    cl::Buffer finished_;
};

ClVariant treeReduceVariant(const std::string& name, const std::string& summary) {
    const std::string file = "reduce/" + name + ".cl";
    return {{.algorithm = "reduce",
             .name = name,
             .summary = summary,
             .kernelFiles = {file},
             .parameters = {groupParameter()}},
            runOf<TreeReduce, ReduceProblem>(file)};
}

} // namespace

ClVariants reduceOpenclVariants() {
    Parameter depth =
        Parameter::tunable("depth", "vectors that a work-item sums (on a GPU)", {8, 16, 32, 64, 128});
    depth.maximum = 256;
    return {treeReduceVariant("naive", "a tree in local memory, whose interleaved work-items diverge"),
            treeReduceVariant("strided", "the first work-items do the additions, with bank conflicts"),
            treeReduceVariant("sequential", "consecutive work-items add consecutive elements"),
            {{.algorithm = "reduce",
              .name = "tuned",
              .summary = "each work-item sums many elements in vectors",
              .kernelFiles = {"reduce/tuned.cl"},
              .parameters = {groupParameter(), depth, shapeParameter()}},
             runOf<TunedReduce, ReduceProblem>()}};
}

} // namespace speedlab
