#include "algorithms/common/vectors/opencl_launches.h"
#include "algorithms/sort/opencl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

/// A bitonic sort in place, on a copy of the keys.
class BitonicSort : public SortRun {
public:
    BitonicSort(const ClJob& context, SortProblem& problem, bool usesTiles) : SortRun(context, problem) {
        step_ = job.kernel(usesTiles ? "sort/local.cl" : "sort/naive.cl", "bitonicStep");
        if (usesTiles) {
            sortTiles_ = job.kernel("sort/local.cl", "bitonicTile");
            items_ = powerOfTwoGroup(job, sortTiles_);
            tile_ = 2 * items_;
        } else {
            items_ = job.groupFor(step_, 256)[0];
        }
    }

private:
    /// The steps of those merges whose pairs lie within a tile.
    void shortSteps(std::size_t firstRun, std::size_t lastRun) {
        if (tile_ > 1) {
            sortTiles_({{dividedUp(count, 2)}, {items_}}, count, firstRun, lastRun, sorted,
                       localScratch(job, tile_));
        }
    }

    void enqueue(Progress& progress) override {
        queue().enqueueCopyBuffer(keys, sorted, 0, 0, count * bytesOf(job.precision()));
        shortSteps(1, tile_ / 2);
        for (std::size_t run = tile_; run < count; run *= 2) {
            for (std::size_t distance = run; distance >= tile_; distance /= 2) {
                step_({{roundedUp(count, 2 * distance) / 2}, {items_}}, count, run, distance, sorted);
            }
            shortSteps(run, run);
            breathe(progress);
        }
    }

    Kernel step_;
    Kernel sortTiles_;
    std::size_t items_ = 0;
    /// Without tiles, every step is a long one.
    std::size_t tile_ = 1;
};

class RadixSort : public SortRun {
public:
    RadixSort(const ClJob& context, SortProblem& problem)
        : SortRun(context, problem), pass_(job, count, launch()), spare_(scratch(count)) {}

private:
    static constexpr std::size_t digitBits = 4;

    CountedPass::Launch launch() const {
        return job.fitted(256, [this](std::size_t fitting) {
            const std::size_t items = job.tunable("group", fitting);
            job.device().requireGroup({items});
            const Macros macros{{"TILE", items}, {"FLOAT_KEYS", floatKeys()}};
            CountedPass::Launch chosen{.countDigits = job.kernel("sort/radix.cl", "countDigits", macros),
                                       .scatter = job.kernel("sort/radix.cl", "scatter", macros),
                                       .items = items,
                                       .tiles = dividedUp(count, items),
                                       .digits = 1 << digitBits};
            chosen.countDigits.require({items});
            chosen.scatter.require({items});
            return chosen;
        });
    }

    void enqueue(Progress& progress) override {
        forEachDigit(digitBits, spare_, [&](std::size_t shift, const cl::Buffer& from, const cl::Buffer& to) {
            pass_(shift, from, to);
            breathe(progress);
        });
    }

    CountedPass pass_;
    cl::Buffer spare_;
};

} // namespace

ClVariants sortOpenclVariants() {
    Parameter depth =
        Parameter::tunable("depth", "keys that a work-item holds (on a GPU)", {8, 12, 16, 24, 32, 38});
    depth.maximum = 128;
    const Parameter bucket = Parameter::integer(
        "bucket", "the keys that a bucket should not exceed (on a CPU); by default about a 200th", "", 1,
        1 << 30);
    return {{{.algorithm = "sort",
              .name = "naive",
              .summary = "a bitonic sort, with a launch for each step",
              .kernelFiles = {"sort/naive.cl"},
              .parameters = {groupParameter()}},
             runOf<BitonicSort, SortProblem>(false)},
            {{.algorithm = "sort",
              .name = "local",
              .summary = "the bitonic sort's short steps are done in local memory",
              .kernelFiles = {"sort/local.cl"},
              .parameters = {groupParameter()}},
             runOf<BitonicSort, SortProblem>(true)},
            {{.algorithm = "sort",
              .name = "radix",
              .summary = "count, scan and scatter, for each digit of four bits",
              .kernelFiles = {"sort/radix.cl"},
              .parameters = {groupParameter()}},
             runOf<RadixSort, SortProblem>()},
            {{.algorithm = "sort",
              .name = "tuned",
              .summary = "a radix sort that scatters within local memory or the cache",
              .kernelFiles = {"sort/tuned.cl"},
              .parameters = {groupParameter(), depth, bucket, shapeParameter()}},
             tunedSort}};
}

} // namespace speedlab
