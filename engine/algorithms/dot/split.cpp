#include "algorithms/dot/problem.h"
#include "backends/opencl/split/independent_bands.h"
#include "found/splitters.h"

namespace speedlab {
namespace {

void narrowDot(DotProblem& part, std::size_t first, std::size_t count) {
    part.a = bandOf(part.a, first, count, 1);
    part.b = bandOf(part.b, first, count, 1);
    part.count = count;
    part.dot = Numbers(part.dot.precision(), 1);
}

class SplitDot : public IndependentBands<DotProblem, narrowDot> {
public:
    using IndependentBands::IndependentBands;

    void poison() override {
        for (const Part& part : parts()) {
            part.problem->poison();
        }
        SplitRun::poison();
    }

    void deliver() override {
        SplitRun::deliver();
        double sum = 0;
        for (const Part& part : parts()) {
            sum += dynamic_cast<DotProblem&>(*part.problem).dot.at(0);
        }
        withReal(whole.dot.precision(), [&]<typename T>(T) { whole.dot.as<T>()[0] = static_cast<T>(sum); });
    }
};

std::unique_ptr<Run> splitDot(const std::vector<ClJob>& members, const ClVariant& variant, Problem& problem) {
    auto& whole = dynamic_cast<DotProblem&>(problem);
    return std::make_unique<SplitDot>(members, variant, whole, whole.count);
}

} // namespace

Splitter dotSplitter() {
    return {"dot", splitDot};
}

} // namespace speedlab
