#include "algorithms/norm/problem.h"

#include "algorithms/common/dense/opencl/combined_parts.h"
#include "algorithms/common/dense/opencl/streaming.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class NormRun : public ClRun {
protected:
    NormRun(const ClJob& context, NormProblem& problem)
        : ClRun(context), rows(problem.a.rows), columns(problem.a.columns),
          a(input(problem.a.values.memory())), norm(output(problem.norm.memory())) {}

    std::size_t rows;
    std::size_t columns;
    cl::Buffer a;
    cl::Buffer norm;
};

class NaiveNorm : public NormRun {
public:
    NaiveNorm(const ClJob& context, NormProblem& problem)
        : NormRun(context, problem), kernel_(job.kernel("norm/naive.cl", "rowSums")),
          group_(job.groupFor(kernel_, 64)), sums_(job, rows, CombinedParts::By::Largest) {}

private:
    void enqueue(Progress& /*progress*/) override {
        kernel_({{rows}, group_}, rows, columns, a, sums_.buffer());
        sums_.into(norm, rows);
    }

    Kernel kernel_;
    Extents group_;
    CombinedParts sums_;
};

class TunedNorm : public NormRun {
public:
    TunedNorm(const ClJob& context, NormProblem& problem)
        : NormRun(context, problem), shape_(job),
          kernel_(job.kernel("norm/tuned.cl", "rowSums", shape_.macros())), items_(shape_.groupFor(kernel_)),
          depth_(shape_.isCpu ? 0 : job.tunable("depth", 16)), passes_(plan()),
          largest_(job, passes_.back().groups, CombinedParts::By::Largest) {
        passes_.back().results = passes_.back().groups == 1 ? norm : largest_.buffer();
    }

private:
    struct Pass {
        std::size_t columns;
        std::size_t segments;
        std::size_t team;
        std::size_t groups;
        cl::Buffer results;
    };

    /// The work-items for a row: as many as get `depth` vectors each. There are more if that is too few for
    /// coalesced loads, or to occupy the device.
    std::size_t teamFor(std::size_t length, std::size_t count) const {
        const std::size_t vectors = length / shape_.width;
        std::size_t team = 1;
        while (items_ % (2 * team) == 0 && 2 * team <= vectors &&
               (team < 8 || team * depth_ < vectors || team * count < 1024 * job.traits().computeUnits)) {
            team *= 2;
        }
        return team;
    }

    Pass passOver(std::size_t width) const {
        const std::size_t longest = shape_.isCpu ? 8192 : 2 * items_ * depth_ * shape_.width;
        const std::size_t segments = width > longest ? dividedUp(width, longest / 2) : 1;
        const std::size_t team = teamFor(width / segments, rows * segments);
        const std::size_t groups = shape_.isCpu ? shape_.cpuGroups(rows * width)
                                                : std::min(dividedUp(rows * segments, items_ / team),
                                                           128 * job.traits().computeUnits);
        return {width, segments, team, groups, segments > 1 ? scratch(rows * segments) : cl::Buffer()};
    }

    std::vector<Pass> plan() const {
        std::vector<Pass> passes{passOver(columns)};
        while (passes.back().segments > 1) {
            passes.push_back(passOver(passes.back().segments));
        }
        return passes;
    }

    void enqueue(Progress& /*progress*/) override {
        const cl::Buffer* from = &a;
        for (const Pass& pass : passes_) {
            kernel_({{pass.groups * items_}, {items_}}, rows, pass.columns, pass.segments, pass.team, *from,
                    pass.results, localScratch(job, items_));
            from = &pass.results;
        }
        if (passes_.back().groups > 1) {
            largest_.into(norm, passes_.back().groups);
        }
    }

    Streaming shape_;
    Kernel kernel_;
    std::size_t items_;
    std::size_t depth_;
    std::vector<Pass> passes_;
    CombinedParts largest_;
};

} // namespace

ClVariants normOpenclVariants() {
    Parameter depth =
        Parameter::tunable("depth", "vectors of a row that a work-item sums (on a GPU)", {4, 8, 16, 32, 64});
    depth.maximum = 128;
    return {{{.algorithm = "norm",
              .name = "naive",
              .summary = "a work-item for each row",
              .kernelFiles = {"norm/naive.cl"},
              .parameters = {groupParameter()}},
             runOf<NaiveNorm, NormProblem>()},
            {{.algorithm = "norm",
              .name = "tuned",
              .summary = "coalesced loads along each row; long rows in segments",
              .kernelFiles = {"norm/tuned.cl"},
              .parameters = {groupParameter(), depth, shapeParameter()}},
             runOf<TunedNorm, NormProblem>()}};
}

} // namespace speedlab
