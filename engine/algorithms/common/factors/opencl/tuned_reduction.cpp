#include "algorithms/common/factors/opencl/reduction.h"

namespace speedlab {
namespace {

/// The rows that a GPU's update takes at a time; one of them is always row k.
constexpr std::size_t updateTile = 32;

std::size_t panelOf(const ClJob& job, std::size_t columns) {
    // One core updates while the others wait, which counts most where there are few columns to sweep.
    const bool isNarrow = job.wantsCpuShape() && columns <= 1024;
    const std::size_t panel =
        isNarrow ? job.setting("panel", 8) : job.tunable("panel", job.wantsCpuShape() ? 16 : 32);
    if (panel % 8 != 0 || panel > 128) {
        throw DoesNotFit("panel is {}, and must be a multiple of 8 up to 128", panel);
    }
    return panel;
}

/// kernels/bidiag/tuned.cl explains the method and the buffers.
class TunedReduction : public Reduction {
public:
    TunedReduction(const ClJob& context, const FactorProblem& problem, std::size_t panel)
        : Reduction(context, problem, 2 * panel), cpuShape_(job.wantsCpuShape()), panel_(panel),
          units_(job.setting("groups", job.traits().computeUnits)),
          block_(std::min<std::size_t>(cpuShape_ ? 64 : 128, roundedUp(n, 16))), gemm_(job),
          p_(zeroedReals(job, 2 * std::min(panel, n) * stride)), column_(zeroedReals(job, stride)),
          row_(zeroedReals(job, n + 1)), partial_(zeroedReals(job, sweepersAt(0) * stride)),
          handover_(zeroedReals(job, units_ * 2 * panel)) {
        cpuShape_ ? buildForCpu() : buildForGpu();
        if (problem.wantsVectors) {
            blockFactor_ = job.kernel("bidiag/block_factor.cl", "blockFactor");
            factorGroup_ = commonGroup(job, 32, {&blockFactor_});
            for (cl::Buffer* buffer : {&factors_, &projections_, &weighted_}) {
                *buffer = zeroedReals(job, n * block_);
            }
        }
    }

private:
    std::size_t bounded(const char* name, std::size_t fallback) const {
        constexpr std::size_t most = 32;
        const std::size_t value = job.tunable(name, fallback);
        if (value > most) {
            throw DoesNotFit("{} is {}, and no device has registers for more than {}", name, value, most);
        }
        return value;
    }

    void buildForCpu() {
        const Macros macros{{"CPU_SHAPE", 1},
                            {"PANEL", panel_},
                            {"WIDTH", job.traits().vectorWidth(job.precision())},
                            {"LINES", bounded("lines", job.traits().vectorBytes >= 64 ? 8 : 4)}};
        sweep_ = job.kernel("bidiag/tuned.cl", "sweep", macros);
        update_ = job.kernel("bidiag/tuned.cl", "update", macros);
        finishPanel_ = job.kernel("bidiag/tuned.cl", "finishPanel", macros);
    }

    void buildForGpu() {
        job.fitted(m <= 64 ? 64 : 512, [this](std::size_t items) {
            group_ = job.tunable("group", items);
            job.device().requireGroup({group_});
            const Macros macros{{"CPU_SHAPE", 0},
                                {"PANEL", panel_},
                                {"GROUP", group_},
                                {"DEPTH", bounded("depth", 8)},
                                {"TILE", updateTile}};
            sweep_ = job.kernel("bidiag/tuned.cl", "sweep", macros);
            update_ = job.kernel("bidiag/tuned.cl", "update", macros);
            sweep_.require({group_});
            update_.require({group_});
        });
    }

    std::size_t sweepersAt(std::size_t k) const {
        // On a CPU, waking another core costs as much as sweeping this many bytes.
        constexpr std::size_t leastBytes = std::size_t{1} << 20;
        const std::size_t bytes = (m - k) * (n - k) * bytesOf(job.precision());
        const std::size_t byColumns = dividedUp(n - k, 4);
        return std::clamp<std::size_t>(cpuShape_ ? std::min(bytes / leastBytes, byColumns) : byColumns, 1,
                                       units_);
    }

    std::size_t updatersAt(std::size_t k) const {
        return cpuShape_ ? 1 : std::clamp<std::size_t>(dividedUp(m - k - 1, updateTile - 1), 1, units_);
    }

    void launch(Kernel& kernel, std::size_t groups, std::size_t k, std::size_t updaters) {
        const MatrixView& left = reflectors(Side::Left);
        const MatrixView& right = reflectors(Side::Right);
        kernel({{groups * group_}, {group_}}, m, n, k, stride, sweepersAt(k), updaters, work, p_, column_,
               row_, partial_, handover_, b, taus, left.buffer, left.stride, right.buffer, right.stride);
    }

    void reducePanel(std::size_t first, std::size_t end, Progress& progress) {
        for (std::size_t k = first; k < end; ++k) {
            if (cpuShape_ && sweepersAt(k) == 1) {
                launch(finishPanel_, 1, k, 1);
                return;
            }
            launch(sweep_, sweepersAt(k), k, k == first ? 0 : updatersAt(k - 1));
            launch(update_, updatersAt(k), k, updatersAt(k));
            pace((m - k) * (n - k), progress);
        }
    }

    void reduceWork(Progress& progress) override {
        job.device().queue().enqueueCopyBuffer(work, column_, 0, 0, stride * bytesOf(job.precision()));
        const std::size_t edge = stride - 2 * panel_;
        const MatrixView columns{work, stride};
        for (std::size_t first = 0; first < n; first += panel_) {
            const std::size_t end = std::min(first + panel_, n);
            reducePanel(first, end, progress);
            // Column `end` is in `column_` already.
            if (end + 1 < n) {
                gemm_({n - end - 1, edge - end, 2 * panel_}, columns.from(end + 1, edge),
                      MatrixView{p_, stride}.from(0, end), columns.from(end + 1, end), -1, 1);
            }
        }
    }

    /// A block at a time, the last first: q −= Yᵀ (T (Y q)).
    void multiply(Side side, const cl::Buffer& q, bool isIdentity, Progress& progress) override {
        const std::size_t count = countOf(side);
        const MatrixView grams{projections_, block_};
        for (std::size_t first = 0; first < count; first += block_) {
            const std::size_t size = std::min(block_, count - first);
            const MatrixView y = reflectors(side).from(first, first);
            gemm_({size, size, y.stride - first}, y, y.transposed(), grams.from(first, 0));
        }
        blockFactor_({{count}, {factorGroup_}}, count, block_, grams.buffer, taus, offsetOf(side), factors_);

        const MatrixView projections{projections_, n};
        const MatrixView weighted{weighted_, n};
        for (std::size_t first = roundedUp(count, block_); first > 0;) {
            first -= block_;
            const std::size_t size = std::min(block_, count - first);
            const std::size_t rows = rowsOf(side) - first;
            const std::size_t columns = isIdentity ? n - first : n;
            const MatrixView y = reflectors(side).from(first, first);
            const MatrixView target = MatrixView{q, n}.from(first, n - columns);
            gemm_({size, columns, rows}, y, target, projections);
            gemm_({size, columns, size}, MatrixView{factors_, block_}.from(first, 0), projections, weighted);
            gemm_({rows, columns, size}, y.transposed(), weighted, target, -1, 1);
            pace(16 * rows * columns, progress);
        }
    }

    bool cpuShape_;
    std::size_t panel_;
    std::size_t units_;
    /// How many reflectors are applied together.
    std::size_t block_;
    Gemm gemm_;
    cl::Buffer p_;
    cl::Buffer column_;
    cl::Buffer row_;
    cl::Buffer partial_;
    cl::Buffer handover_;
    cl::Buffer factors_;
    cl::Buffer projections_;
    cl::Buffer weighted_;
    Kernel sweep_;
    Kernel update_;
    Kernel finishPanel_;
    Kernel blockFactor_;
    std::size_t group_ = 1;
    std::size_t factorGroup_ = 1;
};

} // namespace

std::unique_ptr<Reduction> tunedReduction(const ClJob& job, const FactorProblem& problem) {
    return std::make_unique<TunedReduction>(job, problem, panelOf(job, problem.n));
}

std::vector<Parameter> tunedReductionParameters() {
    return {Parameter::tunable("panel", "columns between two matrix products", {8, 16, 24, 32, 64}),
            Parameter::tunable("lines", "columns that a core sweeps together (on a CPU)", {2, 4, 6, 8}),
            Parameter::tunable("depth", "elements of a column in a work-item's registers (on a GPU)",
                               {2, 4, 8, 16}),
            groupParameter(),
            Parameter::integer("groups",
                               "the most work-groups in a step; by default one for each compute unit", "", 1,
                               4096),
            shapeParameter()};
}

} // namespace speedlab
