#include "algorithms/scan/problem.h"

#include "algorithms/common/vectors/opencl_launches.h"
#include "algorithms/common/vectors/opencl_prefix_sums.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class ScanRun : public ClRun {
protected:
    ScanRun(const ClJob& context, ScanProblem& problem)
        : ClRun(context), count(problem.sums.size()), isExclusive(problem.isExclusive),
          x(input(problem.x().memory())), sums(output(problem.sums.memory())) {}

    std::size_t count;
    bool isExclusive;
    cl::Buffer x;
    cl::Buffer sums;
};

class HillisSteeleScan : public ScanRun {
public:
    HillisSteeleScan(const ClJob& context, ScanProblem& problem)
        : ScanRun(context, problem), step_(job.kernel("scan/naive.cl", "scanStep")),
          shiftRight_(job.kernel("scan/naive.cl", "shiftRight")), grid_{{count}, job.groupFor(step_, 256)},
          spare_(scratch(count)) {}

private:
    void enqueue(Progress& /*progress*/) override {
        // A single element still needs a step, which copies it.
        const std::size_t steps = std::max<std::size_t>(std::bit_width(count - 1), 1);
        // The two buffers alternate, so that the last step writes the answer.
        const auto resultBefore = [&](std::size_t step) { return (steps - step) % 2 == 0 ? &sums : &spare_; };
        if (isExclusive) {
            shiftRight_(grid_, count, x, *resultBefore(0));
        }
        for (std::size_t step = 0; step < steps; ++step) {
            step_(grid_, count, std::size_t{1} << step, step == 0 && !isExclusive ? x : *resultBefore(step),
                  *resultBefore(step + 1));
        }
    }

    Kernel step_;
    Kernel shiftRight_;
    Grid grid_;
    cl::Buffer spare_;
};

class BlellochScan : public ScanRun {
public:
    BlellochScan(const ClJob& context, ScanProblem& problem)
        : ScanRun(context, problem), scanTiles_(job.kernel("scan/blelloch.cl", "scanTiles")),
          addOffsets_(job.kernel("scan/blelloch.cl", "addOffsets")),
          items_(powerOfTwoGroup(job, scanTiles_)) {
        levels_.push_back({.count = count, .x = x, .sums = sums});
        do {
            const std::size_t tiles = dividedUp(levels_.back().count, 2 * items_);
            levels_.push_back({.count = tiles, .x = scratch(tiles), .sums = scratch(tiles)});
        } while (levels_.back().count > 1);
    }

private:
    /// Each level's input is the totals of the tiles of the level before. The last is the grand total.
    struct Level { // NOLINT(bugprone-exception-escape): Khronos's handles throw if a move cannot release one.
        std::size_t count;
        cl::Buffer x;
        cl::Buffer sums;
    };

    Grid gridOf(const Level& level) const { return {{dividedUp(level.count, 2)}, {items_}}; }

    void enqueue(Progress& /*progress*/) override {
        for (std::size_t depth = 0; depth + 1 < levels_.size(); ++depth) {
            const Level& level = levels_[depth];
            scanTiles_(gridOf(level), level.count, cl_int{isExclusive || depth > 0}, level.x, level.sums,
                       levels_[depth + 1].x, localScratch(job, 2 * items_));
        }
        for (std::size_t depth = levels_.size() - 2; depth > 0; --depth) {
            const Level& level = levels_[depth - 1];
            addOffsets_(gridOf(level), level.count, levels_[depth].sums, level.sums);
        }
    }

    Kernel scanTiles_;
    Kernel addOffsets_;
    std::size_t items_;
    std::vector<Level> levels_;
};

class TunedScan : public ScanRun {
public:
    TunedScan(const ClJob& context, ScanProblem& problem) : ScanRun(context, problem), scan_(job, count) {}

private:
    void enqueue(Progress& /*progress*/) override { scan_(x, sums, isExclusive); }

    PrefixSums scan_;
};

} // namespace

ClVariants scanOpenclVariants() {
    Parameter depth =
        Parameter::tunable("depth", "vectors that a work-item holds (on NVIDIA's GPUs)", {4, 8, 16, 24, 32});
    depth.maximum = 64;
    return {{{.algorithm = "scan",
              .name = "naive",
              .summary = "Hillis-Steele: a launch for each of log2(n) steps",
              .kernelFiles = {"scan/naive.cl"},
              .parameters = {groupParameter()}},
             runOf<HillisSteeleScan, ScanProblem>()},
            {{.algorithm = "scan",
              .name = "blelloch",
              .summary = "work-efficient: up and down a tree in local memory",
              .kernelFiles = {"scan/blelloch.cl"},
              .parameters = {groupParameter()}},
             runOf<BlellochScan, ScanProblem>()},
            {{.algorithm = "scan",
              .name = "tuned",
              .summary = "in registers: one pass with decoupled look-back on NVIDIA's GPUs, else two",
              .kernelFiles = {"scan/tuned.cl"},
              .parameters = {groupParameter(), depth, shapeParameter()}},
             runOf<TunedScan, ScanProblem>()}};
}

} // namespace speedlab
