#include "algorithms/probes/probes.h"

#include "algorithms/probes/opencl_profile.h"
#include "backends/opencl/runtime/bands.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

class ProbeRun : public ClRun {
protected:
    ProbeRun(const ClJob& context, ProbeProblem& problem)
        : ClRun(context), out(output(problem.out.values.memory())), length(problem.out.values.size()),
          width(job.traits().suitsCpuShape() ? job.traits().vectorWidth(job.precision())
                                             : 16 / bytesOf(job.precision())) {}

    /// The kernels test no bounds, so the work-group's size must divide the number of work-items.
    Grid gridOf(std::size_t items) const {
        return {{items},
                job.groupFor(kernel, job.traits().suitsCpuShape() ? 1 : std::gcd(items, std::size_t{256}))};
    }

    cl::Buffer out;
    std::size_t length;
    std::size_t width;
    Kernel kernel;
};

class Greet : public ProbeRun {
public:
    Greet(const ClJob& context, GreetingProblem& problem) : ProbeRun(context, problem) {
        kernel = job.kernel("probes/self_test.cl", "greet");
        grid_ = gridOf(length);
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid_, out); }

    Grid grid_{};
};

class MultiplyAdd : public ProbeRun {
public:
    MultiplyAdd(const ClJob& context, ArithmeticProblem& problem)
        : ProbeRun(context, problem), steps_(problem.steps),
          // Enough to hide the latency of two pipelines, within the registers that there are.
          chains_(!job.traits().suitsCpuShape()    ? 4
                  : job.traits().vectorBytes >= 64 ? 16
                                                   : 8),
          bands_(job.device(), length / period, 2.0 * period * static_cast<double>(steps_),
                 [this](std::size_t first, std::size_t rows) {
                     kernel(gridOf(rows * period / width / chains_), steps_, job.real(1), job.real(1),
                            bands_.cut(out, period * bytesOf(job.precision()), first, rows));
                 }) {
        kernel = job.kernel("probes/arithmetic.cl", "multiplyAdd", {{"WIDTH", width}, {"CHAINS", chains_}});
    }

private:
    /// The lanes' first values repeat after this many, so a band may start at any multiple.
    static constexpr std::size_t period = 1024;

    void enqueue(Progress& progress) override { bands_.run(progress); }

    std::size_t steps_;
    std::size_t chains_;
    Bands bands_;
};

class Stream : public ProbeRun {
public:
    Stream(const ClJob& context, StreamProblem& problem)
        : ProbeRun(context, problem), reads_(problem.reads), in_(input(problem.in.values.memory())),
          vectorsPerItem_(job.traits().suitsCpuShape() ? block / width : 1),
          bands_(job.device(), length / block, static_cast<double>(4 * (reads_ + 1) * block),
                 [this](std::size_t first, std::size_t blocks) {
                     const std::size_t bytes = block * bytesOf(job.precision());
                     kernel(gridOf(blocks * block / width / vectorsPerItem_), reads_,
                            bands_.cut(in_, reads_ * bytes, first, blocks),
                            bands_.cut(out, bytes, first, blocks));
                 }) {
        kernel = job.kernel("probes/stream.cl", "stream",
                            {{"WIDTH", width}, {"BLOCK", block / width}, {"SHARE", vectorsPerItem_}});
    }

private:
    static constexpr std::size_t block = StreamProblem::blockLength;

    void enqueue(Progress& progress) override { bands_.run(progress); }

    std::size_t reads_;
    cl::Buffer in_;
    std::size_t vectorsPerItem_;
    Bands bands_;
};

} // namespace

ClVariants probesOpenclVariants() {
    ClVariants variants = memoryProbeVariants();
    std::ranges::move(typedProbeVariants(), std::back_inserter(variants));
    const auto add = [&variants](const char* probe, const char* idea, const char* file, const auto& create) {
        variants.push_back(
            {{.algorithm = probe, .name = "tuned", .summary = idea, .kernelFiles = {file}}, create});
    };
    for (const char* probe : {"self-test", "profile-launch"}) {
        add(probe, "a kernel writes a greeting", "probes/self_test.cl", runOf<Greet, GreetingProblem>());
    }
    for (const char* probe : {"peak-arithmetic", "profile-f32", "profile-f64"}) {
        add(probe, "independent chains of multiply-adds", "probes/arithmetic.cl",
            runOf<MultiplyAdd, ArithmeticProblem>());
    }
    add("peak-memory", "one pass over a large array", "probes/stream.cl", runOf<Stream, StreamProblem>());
    return variants;
}

} // namespace speedlab
