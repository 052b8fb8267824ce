#include "algorithms/rotate/problem.h"

#include "backends/opencl/runtime/bands.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

#include <cmath>

namespace speedlab {
namespace {

cl_int2 sizeOf(std::size_t width, std::size_t height) {
    return {{static_cast<cl_int>(width), static_cast<cl_int>(height)}};
}

/// All the rotation kernels take the same arguments, and differ in the source's form and the launch's shape.
class RotateRun : public ClRun {
protected:
    RotateRun(const ClJob& context, RotateProblem& given, double operationsPerTap)
        : ClRun(context), problem(given), taps(static_cast<std::size_t>(tapsOf(given.rotation.filter))),
          rotated_(output(given.rotated.pixels.memory())),
          bands_(job.device(), given.rotated.height,
                 operationsPerTap * static_cast<double>(given.rotated.width * taps * taps),
                 [this](std::size_t first, std::size_t rows) { launch(first, rows); }) {}

    void buildForEachPixel(const std::string& file) {
        kernel = job.kernel(file, "rotatePicture", {{"TAPS", taps}});
        tile = group = job.groupFor(kernel, 16, 16);
    }

    RotateProblem& problem;
    std::size_t taps;
    cl::Memory source;
    Kernel kernel;
    Extents group{};
    /// The pixels that one work-group makes.
    Extents tile{};

private:
    void enqueue(Progress& progress) override { bands_.run(progress); }

    void launch(std::size_t first, std::size_t rows) {
        const Rotation& rotation = problem.rotation;
        const auto fixed = [](double value) {
            return static_cast<cl_long>(std::llround(std::ldexp(value, 32)));
        };
        const auto top = static_cast<double>(first);
        kernel({{dividedUp(rotation.width, tile[0]) * group[0], dividedUp(rows, tile[1]) * group[1]}, group},
               source, sizeOf(problem.source.width, problem.source.height),
               bands_.cut(rotated_, rotation.width * sizeof(Rgba), first, rows), sizeOf(rotation.width, rows),
               cl_long4{{fixed(rotation.sourceX(0, top)), fixed(rotation.sourceY(0, top)),
                         fixed(rotation.cosine), fixed(rotation.sine)}},
               rotation.fill);
    }

    cl::Buffer rotated_;
    Bands bands_;
};

class NaiveRotate : public RotateRun {
public:
    NaiveRotate(const ClJob& context, RotateProblem& given) : RotateRun(context, given, 20) {
        source = input(problem.source.pixels.memory());
        buildForEachPixel("rotate/naive.cl");
    }
};

class SamplerRotate : public RotateRun {
public:
    SamplerRotate(const ClJob& context, RotateProblem& given) : RotateRun(context, given, 40) {
        if (!job.traits().hasImages) {
            throw Unsupported("the device has no images");
        }
        const std::size_t widest = job.device().handle().getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
        const std::size_t tallest = job.device().handle().getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
        if (problem.source.width > widest || problem.source.height > tallest) {
            throw Unsupported("too large for the device's images, which end at {}x{}", widest, tallest);
        }
        problem.requireOpaque("a sampler");
        source = image_ = cl::Image2D(job.device().context(), CL_MEM_READ_ONLY, {CL_RGBA, CL_UNORM_INT8},
                                      problem.source.width, problem.source.height);
        buildForEachPixel("rotate/image.cl");
    }

    void upload() override {
        queue().enqueueWriteImage(image_, CL_TRUE, {0, 0, 0},
                                  {problem.source.width, problem.source.height, 1}, 0, 0,
                                  problem.source.pixels.data());
    }

    /// A texture unit keeps 8 bits of its weights, and of the fraction of a position that was a float.
    void deliver() override {
        RotateRun::deliver();
        const auto side = static_cast<double>(std::max(problem.source.width, problem.source.height));
        problem.filterModel = {.positionSlack = taps == 2 ? 1.0 / 256 + side * 0x1p-24 : 0,
                               .blendsEdge = false,
                               .weightStep = taps == 2 ? 1.0 / 256 : 0};
    }

private:
    cl::Image2D image_;
};

class TunedRotate : public RotateRun {
public:
    TunedRotate(const ClJob& context, RotateProblem& given) : RotateRun(context, given, 1) {
        source = input(problem.source.pixels.memory());
        if (job.wantsCpuShape()) {
            group = {1, 1};
            tile = {job.tunable("tile-x", 64), job.tunable("tile-y", 64)};
            build({{"CPU_SHAPE", 1}});
        } else {
            job.fitted(128, [this](std::size_t items) { buildForGpu(items); });
        }
    }

private:
    void buildForGpu(std::size_t items) {
        const std::size_t across = std::min<std::size_t>(items, 8 * taps);
        group = {job.tunable("group-x", across), job.tunable("group-y", items / across)};
        tile = {job.tunable("tile-x", 4 / taps * group[0]), job.tunable("tile-y", 2 * taps * group[1])};
        if (tile[0] % group[0] != 0 || tile[1] % group[1] != 0 ||
            tile[0] * tile[1] > 64 * group[0] * group[1]) {
            throw DoesNotFit("a tile of {}x{} must be made of 1 to 64 whole work-groups of {}x{}", tile[0],
                             tile[1], group[0], group[1]);
        }
        // One box serves every angle, so that dragging the angle compiles nothing.
        const auto box = static_cast<std::size_t>(std::hypot(tile[0] - 1, tile[1] - 1) + 0.02) + 2 + taps;
        job.device().requireGroup(group);
        job.device().requireLocalBytes(taps == 4 ? box * (box + 33) * sizeof(Rgba) : 0);
        build({{"CPU_SHAPE", 0},
               {"GROUP_X", group[0]},
               {"GROUP_Y", group[1]},
               {"BOX", box},
               {"NVIDIA", job.traits().nvidiaArchitecture != 0 ? 1 : 0}});
    }

    void build(Macros macros) {
        macros.insert({{"TAPS", taps}, {"TILE_X", tile[0]}, {"TILE_Y", tile[1]}});
        kernel = job.kernel("rotate/tuned.cl", "rotatePicture", macros);
        kernel.require(group);
    }
};

} // namespace

ClVariants rotateOpenclVariants() {
    std::vector<Parameter> tuned = groupParameters2d();
    tuned.insert(tuned.end(),
                 {Parameter::tunable("tile-x", "the width of a work-group's tile", {16, 32, 64, 128, 256}),
                  Parameter::tunable("tile-y", "the height of a work-group's tile", {8, 16, 32, 64, 128}),
                  shapeParameter()});
    return {{{.algorithm = "rotate",
              .name = "naive",
              .summary = "a work-item for each pixel",
              .kernelFiles = {"rotate/naive.cl"},
              .parameters = groupParameters2d()},
             runOf<NaiveRotate, RotateProblem>()},
            {{.algorithm = "rotate",
              .name = "image",
              .summary = "the texture unit reads and interpolates",
              .kernelFiles = {"rotate/image.cl"},
              .parameters = groupParameters2d(),
              .opaqueOnly = true},
             runOf<SamplerRotate, RotateProblem>()},
            {{.algorithm = "rotate",
              .name = "tuned",
              .summary = "tiles that stay in cache, and no premultiplying where all is opaque",
              .kernelFiles = {"rotate/tuned.cl"},
              .parameters = tuned},
             runOf<TunedRotate, RotateProblem>()}};
}

} // namespace speedlab
