#include "algorithms/probes.h"

#include "backends/opencl/runtime/cl_run.h"
#include "backends/opencl/variants.h"

namespace speedlab {
namespace {

class ProbeRun : public ClRun {
protected:
    ProbeRun(const ClJob& context, ProbeProblem& problem)
        : ClRun(context), out(output(problem.out.values.memory())), length(problem.out.values.size()),
          width(job.traits().isCpu() ? job.traits().vectorWidth(job.precision())
                                     : 16 / bytesOf(job.precision())) {}

    /// The kernels test no bounds, so the group divides the items.
    Grid gridOf(std::size_t items) const {
        return {{items}, job.groupFor(kernel, job.traits().isCpu() ? 1 : std::gcd(items, std::size_t{256}))};
    }

    cl::Buffer out;
    std::size_t length;
    std::size_t width;
    Kernel kernel;
    Grid grid{};
};

class Greet : public ProbeRun {
public:
    Greet(const ClJob& context, GreetingProblem& problem) : ProbeRun(context, problem) {
        kernel = job.kernel("probes/self_test.cl", "greet");
        grid = gridOf(length);
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid, out); }
};

class MultiplyAdd : public ProbeRun {
public:
    MultiplyAdd(const ClJob& context, ArithmeticProblem& problem)
        : ProbeRun(context, problem), steps_(problem.steps) {
        const std::size_t chains = job.traits().isCpu() && job.traits().vectorBytes >= 64 ? 16
                                   : job.traits().isCpu()                                 ? 8
                                                                                          : 4;
        kernel = job.kernel("probes/arithmetic.cl", "multiplyAdd", {{"WIDTH", width}, {"CHAINS", chains}});
        grid = gridOf(length / width / chains);
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid, steps_, job.real(1), job.real(1), out); }

    std::size_t steps_;
};

class Stream : public ProbeRun {
public:
    Stream(const ClJob& context, StreamProblem& problem)
        : ProbeRun(context, problem), reads_(problem.reads), in_(input(problem.in.values.memory())) {
        const std::size_t block = StreamProblem::blockLength / width;
        const std::size_t share = job.traits().isCpu() ? block : 1;
        kernel =
            job.kernel("probes/stream.cl", "stream", {{"WIDTH", width}, {"BLOCK", block}, {"SHARE", share}});
        grid = gridOf(length / width / share);
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid, reads_, in_, out); }

    std::size_t reads_;
    cl::Buffer in_;
};

} // namespace

ClVariants probeKernels() {
    return {
        {{"", "self-test", "tuned", "a kernel writes a greeting", {"probes/self_test.cl"}},
         runOf<Greet, GreetingProblem>()},
        {{"", "peak-arithmetic", "tuned", "independent chains of multiply-adds", {"probes/arithmetic.cl"}},
         runOf<MultiplyAdd, ArithmeticProblem>()},
        {{"", "peak-memory", "tuned", "one pass over a large array", {"probes/stream.cl"}},
         runOf<Stream, StreamProblem>()}};
}

} // namespace speedlab
