#include "algorithms/rotate/problem.h"
#include "backends/opencl/split/independent_bands.h"
#include "found/splitters.h"

namespace speedlab {
namespace {

void narrowRotate(RotateProblem& part, std::size_t first, std::size_t count) {
    const std::size_t rowBytes = part.rotated.width * sizeof(Rgba);
    part.rotated.pixels = Array<Rgba>(part.rotated.pixels.memory().slice(first * rowBytes, count * rowBytes));
    Rotation& rotation = part.rotation;
    const auto top = static_cast<double>(first);
    std::tie(rotation.originX, rotation.originY) =
        std::pair(rotation.sourceX(0, top), rotation.sourceY(0, top));
    part.rotated.height = rotation.height = count;
}

class SplitRotate : public IndependentBands<RotateProblem, narrowRotate> {
public:
    using IndependentBands::IndependentBands;

    void deliver() override {
        SplitRun::deliver();
        whole.filterModel = dynamic_cast<RotateProblem&>(*parts().front().problem).filterModel;
    }
};

std::unique_ptr<Run> splitRotate(const std::vector<ClJob>& members, const ClVariant& variant,
                                 Problem& problem) {
    auto& whole = dynamic_cast<RotateProblem&>(problem);
    return std::make_unique<SplitRotate>(members, variant, whole, whole.rotated.height);
}

} // namespace

Splitter rotateSplitter() {
    return {"rotate", splitRotate};
}

} // namespace speedlab
