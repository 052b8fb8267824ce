#include "algorithms/convolve/problem.h"
#include "backends/opencl/runtime/bands.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

namespace speedlab {
namespace {

cl_int2 int2Of(std::size_t x, std::size_t y) {
    return {{static_cast<cl_int>(x), static_cast<cl_int>(y)}};
}

/// The convolution kernels share their first arguments. None has the mask in its macros, so that a new mask
/// compiles nothing.
class ConvolveRun : public ClRun {
protected:
    ConvolveRun(const ClJob& context, ConvolveProblem& problem, bool usesFactors, double operationsPerTap)
        : ClRun(context), mask(problem.mask), width(problem.source.width), height(problem.source.height),
          source_(input(problem.source.pixels.memory())), filtered_(output(problem.filtered.pixels.memory())),
          bands_(job.device(), height,
                 operationsPerTap *
                     static_cast<double>(width * (usesFactors ? mask.taps() : mask.weights.size())),
                 [this](std::size_t top, std::size_t rows) { launch(top, rows); }) {
        if (usesFactors) {
            weights_ = {input(inF32(mask.across).memory()), input(inF32(mask.down).memory())};
        } else {
            weights_ = {input(inF32(mask.weights).memory())};
        }
    }

    /// Queues the rows [top, top + rows).
    virtual void launch(std::size_t top, std::size_t rows) = 0;

    /// `more` are the kernel's arguments after the weights.
    template <typename... More>
    void launchKernel(std::size_t top, std::size_t rows, const More&... more) {
        const Grid grid{.items = {dividedUp(width, tile[0]) * group[0], dividedUp(rows, tile[1]) * group[1]},
                        .group = group};
        const auto withWeights = [&](const auto&... weights) {
            kernel(grid, int2Of(width, height), top, source_, filtered_, int2Of(mask.width, mask.height),
                   weights..., more...);
        };
        weights_.size() == 1 ? withWeights(weights_[0]) : withWeights(weights_[0], weights_[1]);
    }

    const FilterMask& mask;
    std::size_t width;
    std::size_t height;
    Kernel kernel;
    Extents group{};
    /// The pixels that one work-group makes.
    Extents tile{};

private:
    void enqueue(Progress& progress) override { bands_.run(progress); }

    cl::Buffer source_;
    cl::Buffer filtered_;
    /// The whole mask, or its row and its column.
    std::vector<cl::Buffer> weights_;
    Bands bands_;
};

class NaiveConvolve : public ConvolveRun {
public:
    NaiveConvolve(const ClJob& context, ConvolveProblem& problem) : ConvolveRun(context, problem, false, 4) {
        kernel = job.kernel("convolve/naive.cl", "convolve");
        tile = group = job.groupFor(kernel, 16, 16);
    }

private:
    void launch(std::size_t top, std::size_t rows) override { launchKernel(top, rows); }
};

/// `local` or `separable`: a work-item for each pixel, and a tile with its halo in local memory.
template <bool IsSeparable>
class TiledConvolve : public ConvolveRun {
public:
    TiledConvolve(const ClJob& context, ConvolveProblem& problem)
        : ConvolveRun(context, problem, IsSeparable, 4) {
        if (IsSeparable && !mask.isSeparable()) {
            throw Unsupported("the mask is not separable: it is no column times a row");
        }
        kernel = job.kernel(IsSeparable ? "convolve/separable.cl" : "convolve/local.cl", "convolve");
        job.fitted(256, [this](std::size_t items) {
            const std::size_t across = std::min<std::size_t>(items, 16);
            tile = group = {job.tunable("group-x", across), job.tunable("group-y", items / across)};
            kernel.require(group);
            job.device().requireLocalBytes(tileBytes());
        });
    }

private:
    std::size_t tileBytes() const {
        return (tile[0] + (IsSeparable ? 0 : mask.width - 1)) * (tile[1] + mask.height - 1) *
               sizeof(cl_float4);
    }

    void launch(std::size_t top, std::size_t rows) override {
        launchKernel(top, rows, cl::Local(tileBytes()));
    }
};

class TunedConvolve : public ConvolveRun {
public:
    TunedConvolve(const ClJob& context, ConvolveProblem& problem)
        : ConvolveRun(context, problem, problem.mask.isSeparable(), 0.25), isCpuShape_(job.wantsCpuShape()) {
        job.fitted(
            128, [this](std::size_t columns) { isCpuShape_ ? buildForCpu(columns) : buildForGpu(columns); });
    }

private:
    void buildForCpu(std::size_t columns) {
        const std::size_t lanes = job.traits().vectorWidth(Precision::F32);
        group = {1, 1};
        tile[0] = roundedUp(job.tunable("tile-x", columns), 2 * lanes);
        // A tall tile converts few rows twice, but every core needs a few tiles.
        const std::size_t bands = dividedUp(4 * job.traits().computeUnits, dividedUp(width, tile[0]));
        tile[1] = roundedUp(job.tunable("tile-y", std::clamp<std::size_t>(height / bands, 16, 128)), 2);
        job.device().requireLocalBytes(scratchBytes());
        build(mask.isBox() ? "convolveBox" : entry(),
              {{"CPU_SHAPE", 1}, {"WIDTH", lanes}, {"TILE_X", tile[0]}});
    }

    void buildForGpu(std::size_t items) {
        constexpr std::size_t halo = FilterMask::longestSide - 1;
        // A small device gets short runs, which take less local memory.
        const std::size_t run = items > 64 ? 16 : 8;
        group = {job.tunable("group", items), 1};
        const std::size_t span = roundedUp(job.tunable("tile-x", std::max<std::size_t>(group[0], 64)), 32);
        tile = {mask.isSeparable() ? span + 1 - mask.width : span, run};
        job.device().requireGroup(group);
        job.device().requireLocalBytes(sizeof(cl_float) *
                                       std::max((run + halo) * (span + halo), 4 * run * (span + 2)));
        build(entry(), {{"CPU_SHAPE", 0},
                        {"GROUP", group[0]},
                        {"SPAN", span},
                        {"RUN", run},
                        {"SUBNORMALS", job.traits().nvidiaArchitecture != 0 ? 1 : 0}});
    }

    const char* entry() const { return mask.isSeparable() ? "convolveSeparable" : "convolveGeneral"; }

    void build(const char* name, const Macros& macros) {
        kernel = job.kernel("convolve/tuned.cl", name, macros);
        kernel.require(group);
    }

    /// As tuned_cpu.cl and lines.cl lay it out.
    std::size_t scratchBytes() const { return (mask.height + 6) * 3 * (tile[0] + 48) * sizeof(cl_float); }

    void launch(std::size_t top, std::size_t rows) override {
        isCpuShape_ ? launchKernel(top, rows, tile[1], cl::Local(scratchBytes())) : launchKernel(top, rows);
    }

    bool isCpuShape_;
};

} // namespace

ClVariants convolveOpenclVariants() {
    const std::vector tuned{
        groupParameter(),
        Parameter::tunable("tile-x", "the width of a work-group's tile", {64, 128, 256, 512}),
        Parameter::tunable("tile-y", "its height, on a CPU", {32, 64, 128, 256}), shapeParameter()};
    return {{{.algorithm = "convolve",
              .name = "naive",
              .summary = "a work-item for each pixel",
              .kernelFiles = {"convolve/naive.cl"},
              .parameters = groupParameters2d()},
             runOf<NaiveConvolve, ConvolveProblem>()},
            {{.algorithm = "convolve",
              .name = "local",
              .summary = "a tile with its halo in local memory",
              .kernelFiles = {"convolve/local.cl"},
              .parameters = groupParameters2d()},
             runOf<TiledConvolve<false>, ConvolveProblem>()},
            {{.algorithm = "convolve",
              .name = "separable",
              .summary = "a pass across and a pass down, for a mask that is a column times a row",
              .kernelFiles = {"convolve/separable.cl"},
              .parameters = groupParameters2d()},
             runOf<TiledConvolve<true>, ConvolveProblem>()},
            {{.algorithm = "convolve",
              .name = "tuned",
              .summary = "register blocking: a work-item makes many pixels, and uses each load for several",
              .kernelFiles = {"convolve/tuned.cl"},
              .parameters = tuned},
             runOf<TunedConvolve, ConvolveProblem>()}};
}

} // namespace speedlab
