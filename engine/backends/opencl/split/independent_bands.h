#pragma once

#include "backends/opencl/split/split_run.h"

namespace speedlab {

/// Those rows of the matrix, taken as rows of `columns` elements, in place.
inline Matrix bandOf(const Matrix& matrix, std::size_t first, std::size_t count, std::size_t columns) {
    const Precision precision = matrix.values.precision();
    const std::size_t rowBytes = columns * bytesOf(precision);
    return {{count, columns}, {precision, matrix.values.memory().slice(first * rowBytes, count * rowBytes)}};
}

/// Where the bands need nothing from one another, any variant can take them. `Narrow` turns a copy of the
/// problem into that of a band, whose answer lies within the whole one's.
template <typename ProblemType, void (*Narrow)(ProblemType& part, std::size_t first, std::size_t count)>
class IndependentBands : public SplitRun {
public:
    IndependentBands(const std::vector<ClJob>& members, const ClVariant& variant, ProblemType& problem,
                     std::size_t rows)
        : SplitRun(members, rows), whole(problem), variant_(variant) {}

protected:
    ProblemType& whole;

private:
    Part makePart(const ClJob& member, std::size_t first, std::size_t count) override {
        auto problem = std::make_unique<ProblemType>(whole);
        Narrow(*problem, first, count);
        std::unique_ptr<Run> run = variant_.create(member, *problem);
        return {std::move(problem), std::move(run)};
    }

    const ClVariant& variant_;
};

} // namespace speedlab
