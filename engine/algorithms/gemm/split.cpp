#include "algorithms/gemm/problem.h"
#include "backends/opencl/split/independent_bands.h"
#include "found/splitters.h"

namespace speedlab {
namespace {

void narrowGemm(GemmProblem& part, std::size_t first, std::size_t count) {
    part.a = bandOf(part.a, first, count, part.k);
    part.c = bandOf(part.c, first, count, part.n);
    part.m = count;
}

std::unique_ptr<Run> splitGemm(const std::vector<ClJob>& members, const ClVariant& variant,
                               Problem& problem) {
    auto& whole = dynamic_cast<GemmProblem&>(problem);
    return std::make_unique<IndependentBands<GemmProblem, narrowGemm>>(members, variant, whole, whole.m);
}

} // namespace

Splitter gemmSplitter() {
    return {"gemm", splitGemm};
}

} // namespace speedlab
