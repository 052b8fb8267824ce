#pragma once

#include "algorithms/common/vectors/opencl_prefix_sums.h"
#include "algorithms/sort/problem.h"
#include "backends/opencl/runtime/cl_run.h"
#include "core/limits.h"

namespace speedlab {

class SortRun : public ClRun {
protected:
    SortRun(const ClJob& context, SortProblem& problem)
        : ClRun(context), count(problem.keys.size()), keys(input(problem.keys.memory())),
          sorted(output(problem.sorted.memory())) {}

    /// The macro FLOAT_KEYS.
    std::size_t floatKeys() const { return job.precision() == Precision::F32 ? 1 : 0; }

    /// Between the launches of a long sort: reports progress, where waiting costs nothing to speak of.
    void breathe(Progress& progress) const {
        if (count >= std::size_t{1} << (job.traits().isCpu() ? 20 : 27)) {
            queue().finish();
            progress();
        }
    }

    /// Calls pass(shift, from, to) for each digit of that many bits, the lowest first. The keys go back and
    /// forth between `spare` and the answer.
    template <typename Pass>
    void forEachDigit(std::size_t bits, const cl::Buffer& spare, const Pass& pass) const {
        for (std::size_t shift = 0; shift < 32; shift += 2 * bits) {
            pass(shift, shift == 0 ? keys : sorted, spare);
            pass(shift + bits, spare, sorted);
        }
    }

    std::size_t count;
    cl::Buffer keys;
    cl::Buffer sorted;
};

/// A pass of a radix sort in three steps: count each tile's digits, scan the counts, and scatter.
class CountedPass {
public:
    struct Launch { // NOLINT(bugprone-exception-escape): Khronos's handles throw if a move cannot release
                    // one.
        Kernel countDigits;
        Kernel scatter;
        std::size_t items;
        std::size_t tiles;
        std::size_t digits;
    };

    CountedPass(const ClJob& job, std::size_t count, Launch launch)
        : count_(count), launch_(std::move(launch)),
          counts_(job.device().allocate(counters() * sizeof(cl_uint))),
          starts_(job.device().allocate(counters() * sizeof(cl_uint))),
          scan_(ClJob(job.device(), scanJob_, scanVariant_), counters()) {}
    /// The scan refers to this object's job.
    CountedPass(const CountedPass&) = delete;
    CountedPass& operator=(const CountedPass&) = delete;

    void operator()(std::size_t shift, const cl::Buffer& from, const cl::Buffer& to) {
        const Grid grid{{launch_.tiles * launch_.items}, {launch_.items}};
        launch_.countDigits(grid, count_, shift, from, counts_);
        scan_(counts_, starts_, true);
        launch_.scatter(grid, count_, shift, from, starts_, to);
    }

private:
    std::size_t counters() const {
        if (launch_.tiles * launch_.digits > maxMatrixCount) {
            throw Unsupported(
                "too many keys for work-groups of {}: their counts need an index of over 31 bits",
                launch_.items);
        }
        return launch_.tiles * launch_.digits;
    }

    std::size_t count_;
    Launch launch_;
    cl::Buffer counts_;
    cl::Buffer starts_;
    /// The counts are u32 whatever the keys are, and the sort's parameters are not the scan's.
    Job scanJob_{
        .task = {.algorithm = "scan", .size = {}, .precision = Precision::U32}, .device = {}, .variant = {}};
    VariantInfo scanVariant_{};
    PrefixSums scan_;
};

/// The run of `tuned` that suits the device.
std::unique_ptr<Run> tunedSort(const ClJob& job, Problem& problem);

} // namespace speedlab
