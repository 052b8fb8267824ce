#include "backends/opencl/clblast/clblast.h"
#include "algorithms/dot/problem.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

/// CLBlast has a fixed number of partial sums, so f32 stays accurate only if a long vector goes in blocks.
class ClBlastDot : public ClBlastRun {
public:
    ClBlastDot(const ClJob& context, DotProblem& problem)
        : ClBlastRun(context), count_(problem.count), blocks_(dividedUp(count_, block)),
          a_(input(problem.a.values.memory())), b_(input(problem.b.values.memory())),
          dot_(output(problem.dot.memory())), partialSums_(blocks_ == 1 ? dot_ : scratch(blocks_)) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(job.precision(), [this]<typename T>(T) {
            for (std::size_t first = 0; first < count_; first += block) {
                require(SPEEDLAB_CLBLAST(T, CLBlastSdot, CLBlastDdot)(
                    std::min(block, count_ - first), partialSums_(), first / block, a_(), first, 1, b_(),
                    first, 1, queueHandle(), nullptr));
            }
            if (blocks_ > 1) {
                require(SPEEDLAB_CLBLAST(T, CLBlastSsum, CLBlastDsum)(blocks_, dot_(), 0, partialSums_(), 0,
                                                                      1, queueHandle(), nullptr));
            }
        });
    }

    static constexpr std::size_t block = std::size_t{1} << 24;

    std::size_t count_;
    std::size_t blocks_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer dot_;
    cl::Buffer partialSums_;
};

} // namespace

ClVariants dotClblastVariants() {
    return {clBlastVariant("dot", "CLBlast's dot, in blocks", runOf<ClBlastDot, DotProblem>())};
}

} // namespace speedlab
