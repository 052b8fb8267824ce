#include "algorithms/transpose/problem.h"

#include "algorithms/common/dense/opencl/streaming.h"
#include "backends/opencl/runtime/cl_run.h"
#include "found/opencl_variants.h"

#include <bit>

namespace speedlab {
namespace {

class TransposeRun : public ClRun {
protected:
    TransposeRun(const ClJob& context, TransposeProblem& problem)
        : ClRun(context), rows(problem.a.rows), columns(problem.a.columns),
          a(input(problem.a.values.memory())), transposed(output(problem.transposed.values.memory())) {}

    std::size_t rows;
    std::size_t columns;
    cl::Buffer a;
    cl::Buffer transposed;
    Kernel kernel;
    Grid grid{};
};

class NaiveTranspose : public TransposeRun {
public:
    NaiveTranspose(const ClJob& context, TransposeProblem& problem) : TransposeRun(context, problem) {
        kernel = job.kernel("transpose/naive.cl", "transpose");
        grid = {{columns, rows}, job.groupFor(kernel, 16, 16)};
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid, rows, columns, a, transposed); }
};

/// `local` and `padded`, which differ only in their source.
class TiledTranspose : public TransposeRun {
public:
    TiledTranspose(const ClJob& context, TransposeProblem& problem, const std::string& file)
        : TransposeRun(context, problem) {
        job.fitted(256, [&](std::size_t items) {
            const std::size_t tile = job.tunable("tile", std::min<std::size_t>(items, 32));
            const Extents group{tile, job.tunable("group-y", std::clamp<std::size_t>(items / tile, 1, tile))};
            job.device().requireGroup(group);
            job.device().requireLocalBytes(tile * (tile + 1) * bytesOf(job.precision()));
            kernel = job.kernel(file, "transpose", {{"TILE", tile}});
            kernel.require(group);
            grid = {{columns, dividedUp(rows, tile) * group[1]}, group};
        });
    }

private:
    void enqueue(Progress& /*progress*/) override { kernel(grid, rows, columns, a, transposed); }
};

class TunedTranspose : public TransposeRun {
public:
    TunedTranspose(const ClJob& context, TransposeProblem& problem)
        : TransposeRun(context, problem), shape_(job) {
        job.fitted(256, [this](std::size_t room) {
            const std::size_t items = shape_.isCpu ? 1 : job.tunable("group", room);
            job.device().requireGroup({items});
            const Shape tile = shape_.isCpu ? cpuTile(room) : gpuTile(items);
            kernel = job.kernel("transpose/tuned.cl", "transpose",
                                {{"CPU_SHAPE", shape_.isCpu ? 1 : 0},
                                 {"TILE_ROWS", tile.rows},
                                 {"TILE_COLUMNS", tile.columns},
                                 {"SKEW", skew_},
                                 {"ITEMS", items}});
            grid = {{dividedUp(rows + skew_, tile.rows) * dividedUp(columns, tile.columns) * items}, {items}};
            kernel.require(grid.group);
        });
    }

private:
    /// On a GPU, for long rows of the answer that do not start with a sector of 32 bytes.
    std::size_t skewOfRows() const {
        const std::size_t sector = 32 / bytesOf(job.precision());
        return shape_.isCpu || rows < 1024 || rows % sector == 0 ? 0 : job.tunable("skew", sector);
    }

    Shape cpuTile(std::size_t room) const {
        const std::size_t line = 64 / bytesOf(job.precision());
        const Shape tile{job.tunable("tile-rows", line * dividedUp(room, 32)),
                         job.tunable("tile-columns", line * dividedUp(room, 16))};
        if (tile.rows % line != 0 || tile.columns % line != 0) {
            throw DoesNotFit("a tile's sides must be multiples of {}, the reals in a cache line", line);
        }
        job.device().requireLocalBytes((tile.rows + 2 * line) * tile.columns * bytesOf(job.precision()));
        return tile;
    }

    /// Each item moves 64 bytes. A large matrix that is narrower than that square gets a tile as narrow as
    /// itself.
    Shape gpuTile(std::size_t items) const {
        const std::size_t area = std::bit_floor(items) * 64 / bytesOf(job.precision());
        const std::size_t side = std::size_t{1} << (std::bit_width(area) / 2);
        Shape tile{side, area / side};
        if (const std::size_t narrow = std::bit_ceil(std::min(rows, columns));
            narrow < side && rows * columns >= 1 << 18) {
            tile = rows < columns ? Shape{narrow, area / narrow} : Shape{area / narrow, narrow};
            tile = {job.setting("tile-rows", tile.rows), job.setting("tile-columns", tile.columns)};
        } else {
            tile = {job.tunable("tile-rows", tile.rows), job.tunable("tile-columns", tile.columns)};
        }
        job.device().requireLocalBytes((tile.rows + skew_) * (tile.columns | 1) * bytesOf(job.precision()));
        if (constexpr std::size_t mostHeld = 128; tile.rows * tile.columns > mostHeld * items) {
            throw DoesNotFit("an item's share of the tile is over {} elements, too many for its registers",
                             mostHeld);
        }
        return tile;
    }

    void enqueue(Progress& /*progress*/) override {
        kernel(grid, rows, columns, a, transposed, shape_.exceedsCache(2 * rows * columns));
    }

    Streaming shape_;
    std::size_t skew_ = skewOfRows();
};

ClVariant tiledTransposeVariant(const std::string& name, const std::string& summary) {
    const std::string file = "transpose/" + name + ".cl";
    return {{.algorithm = "transpose",
             .name = name,
             .summary = summary,
             .kernelFiles = {file},
             .parameters = {Parameter::tunable("tile", "a tile's side, and a work-group's width",
                                               {8, 16, 32, 64}),
                            Parameter::tunable("group-y", "a work-group's height", {1, 2, 4, 8, 16})}},
            runOf<TiledTranspose, TransposeProblem>(file)};
}

} // namespace

ClVariants transposeOpenclVariants() {
    const std::vector<Parameter> tuned{
        Parameter::tunable("tile-rows", "rows of A in a tile", {16, 32, 64, 128, 256}),
        Parameter::tunable("tile-columns", "columns of A in a tile", {16, 32, 64, 128, 256, 512}),
        Parameter::tunable("skew", "rows of the answer are cut at multiples of this (on a GPU)",
                           {4, 8, 16, 32}),
        groupParameter(), shapeParameter()};
    return {{{.algorithm = "transpose",
              .name = "naive",
              .summary = "a work-item for each element",
              .kernelFiles = {"transpose/naive.cl"},
              .parameters = groupParameters2d()},
             runOf<NaiveTranspose, TransposeProblem>()},
            tiledTransposeVariant("local", "a tile in local memory, with bank conflicts"),
            tiledTransposeVariant("padded", "the tile's rows are padded, so that its columns span the banks"),
            {{.algorithm = "transpose",
              .name = "tuned",
              .summary = "tiles are turned in local memory",
              .kernelFiles = {"transpose/tuned.cl"},
              .parameters = tuned},
             runOf<TunedTranspose, TransposeProblem>()}};
}

} // namespace speedlab
