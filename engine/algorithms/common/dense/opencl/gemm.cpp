#include "algorithms/common/dense/opencl/gemm.h"

#include <bit>

namespace speedlab {
namespace {

/// Why the device's tensor cores cannot do this, or nothing.
std::optional<std::string> tensorObstacle(const ClJob& job) {
    if (job.traits().nvidiaArchitecture < 80) {
        return "tensor cores need an NVIDIA GPU of compute capability 8.0 or later";
    }
    if (job.precision() == Precision::U32) {
        return "tensor cores do not multiply u32";
    }
    return std::nullopt;
}

/// Only the data-centre chips have tensor cores that beat their CUDA cores at full precision.
bool tensorIsFaster(const ClJob& job) {
    return !tensorObstacle(job) && job.traits().nvidiaArchitecture % 10 == 0 &&
           job.traits().nvidiaArchitecture <= 100;
}

void requireMultiple(const char* name, std::size_t value, std::size_t divisor, const char* reason) {
    if (value % divisor != 0) {
        throw DoesNotFit("{} is {}, and must be a multiple of {}: {}", name, value, divisor, reason);
    }
}

std::size_t flag(bool value) {
    return value ? 1 : 0;
}

} // namespace

Gemm::Gemm(ClJob job, Cores cores)
    : job_(std::move(job)), cpuShape_(cores != Cores::Tensor && job_.wantsCpuShape()),
      tensor_(cores == Cores::Tensor || (cores == Cores::Fastest && !cpuShape_ && tensorIsFaster(job_))) {
    if (const auto obstacle = tensorObstacle(job_); tensor_ && obstacle) {
        throw Unsupported("{}", *obstacle);
    }
    if (tensor_) {
        job_.chosen()["tensor_cores"] = true;
    }
}

bool Gemm::prefersTensorCores(const ClJob& job) {
    return tensorIsFaster(job);
}

std::vector<Parameter> Gemm::parameters() {
    return {Parameter::tunable("tile-m", "rows of C for a work-group (on a GPU)", {32, 64, 128, 256}),
            Parameter::tunable("tile-n", "columns of C for a work-group", {32, 64, 128, 256, 512}),
            Parameter::tunable("tile-k", "the depth of a step", {8, 16, 32, 128, 256, 512}),
            Parameter::tunable("item-m", "rows of C in a work-item's registers", {4, 6, 8, 12, 16}),
            Parameter::tunable("item-n", "columns of C in a work-item's registers", {4, 8, 16, 32, 64})};
}

Gemm::Tiling Gemm::chosen(const Tiling& fallback, bool isLarge) const {
    // Tuned values were found on large squares. Another algorithm's parameters are not meant for its
    // products.
    if (job_.job().task.algorithm != "gemm") {
        return fallback;
    }
    const auto pick = [&](const char* name, std::size_t value) {
        return isLarge ? job_.tunable(name, value) : job_.setting(name, value);
    };
    return {cpuShape_ ? fallback.tileM : pick("tile-m", fallback.tileM), pick("tile-n", fallback.tileN),
            pick("tile-k", fallback.tileK), pick("item-m", fallback.itemM), pick("item-n", fallback.itemN)};
}

Gemm::Tiling Gemm::cpuTiling(std::size_t deepest, bool transposedA) const {
    constexpr std::size_t rows = 6;
    const std::size_t width = job_.traits().vectorWidth(job_.precision());
    // 6 rows of sums and a row of B fill 32 SIMD registers at 4 vectors a row, and 16 at 2.
    const std::size_t panel = width * (job_.traits().vectorBytes >= 64 ? 4 : 2);
    // A block is narrowed to fit a depth that the user has set.
    const Values& set = job_.job().userParameters;
    const auto setDepth = static_cast<std::size_t>(set.contains("tile-k") ? integerOf(set, "tile-k") : 1);
    const std::size_t rowBytes =
        std::clamp<std::size_t>(std::bit_floor(job_.traits().localBytes / setDepth), 256, 2048);
    const std::size_t columns = rowBytes / bytesOf(job_.precision());
    const std::size_t localBytes =
        job_.traits().localBytes / bytesOf(job_.precision()) / (columns + (transposedA ? 8 * rows : 0));
    // PoCL's local memory is the L2 cache, of which A and C need half.
    const std::size_t depth = std::max(localBytes / 2, std::min<std::size_t>(localBytes, 128));
    const Tiling tiling =
        chosen({rows, columns, std::clamp<std::size_t>(depth, 1, deepest), rows, panel}, true);
    requireMultiple("item-n", tiling.itemN, width, "the device's vectors are that wide");
    requireMultiple("tile-n", tiling.tileN, tiling.itemN, "a tile is made of panels of item-n columns");
    job_.device().requireLocalBytes(tiling.tileK * tiling.tileN * bytesOf(job_.precision()));
    return tiling;
}

std::size_t Gemm::sideOf(TileClass tileClass) {
    return tileClass == TileClass::Large ? 128 : tileClass == TileClass::Small ? 32 : 64;
}

Gemm::Tiling Gemm::gpuTiling(TileClass tileClass, std::size_t items) const {
    const std::size_t chunk = 16 / bytesOf(job_.precision());
    const std::size_t side = sideOf(tileClass);
    const bool isLarge = tileClass == TileClass::Large;
    const std::size_t item = isLarge || tileClass == TileClass::Medium ? 8 : 4;
    Tiling tiling{side, side, 4 * chunk, item, tensor_ ? 8 : item};
    if (tensor_ && isLarge) {
        // Four warps a work-group, so that two work-groups fit on a compute unit and hide each other's
        // latency.
        tiling.tileN = 64;
    }
    while (!tensor_ && tiling.items() > items) {
        (tiling.tileM / tiling.itemM > tiling.tileN / tiling.itemN ? tiling.tileM : tiling.tileN) /= 2;
    }
    tiling = chosen(tiling, isLarge);

    requireMultiple("item-m", tiling.itemM, chunk, "work-items read 16 bytes at a time");
    requireMultiple("item-n", tiling.itemN, tensor_ ? 2 * chunk : chunk,
                    "work-items read 16 bytes at a time");
    requireMultiple("tile-k", tiling.tileK, tensor_ ? 2 * chunk : chunk,
                    "a step is made of whole loads and fragments");
    requireMultiple("tile-m", tiling.tileM, tiling.itemM * (tensor_ ? 8 : 1), "its work-items must cover it");
    requireMultiple("tile-n", tiling.tileN, tiling.itemN * (tensor_ ? 4 : 1), "its work-items must cover it");
    job_.device().requireGroup({tiling.items()});
    job_.device().requireLocalBytes(2 * tiling.tileK * (tiling.tileM + tiling.tileN + 4 * chunk) *
                                    bytesOf(job_.precision()));
    return tiling;
}

Gemm::Built Gemm::build(const Tiling& tiling, Macros macros) const {
    constexpr std::size_t mostSums = 512;
    if (tiling.itemM * tiling.itemN > mostSums) {
        throw DoesNotFit("item-m times item-n is {}, and no device has registers for more than {} sums",
                         tiling.itemM * tiling.itemN, mostSums);
    }
    macros.insert({{"CPU_SHAPE", flag(cpuShape_)},
                   {"TILE_M", tiling.tileM},
                   {"TILE_N", tiling.tileN},
                   {"TILE_K", tiling.tileK},
                   {"ITEM_M", tiling.itemM},
                   {"ITEM_N", tiling.itemN}});
    if (cpuShape_) {
        macros["WIDTH"] = job_.traits().vectorWidth(job_.precision());
    }
    if (tensor_) {
        macros["ARCHITECTURE"] = static_cast<std::size_t>(job_.traits().nvidiaArchitecture);
    }
    Built built{job_.kernel(tensor_ ? "gemm/tensor.cl" : "gemm/tuned.cl", "gemm", macros), tiling};
    built.kernel.require({cpuShape_ ? 1 : tiling.items()});
    return built;
}

Gemm::Built& Gemm::kernelFor(TileClass tileClass, const Macros& layout) {
    const std::pair key(tileClass, layout);
    if (const auto known = kernels_.find(key); known != kernels_.end()) {
        return known->second;
    }
    return kernels_[key] = job_.fitted(tensor_ ? 1 : 256, [&](std::size_t limit) {
        return build(cpuShape_ ? cpuTiling(limit, layout.at("TRANSPOSED_A") != 0)
                               : gpuTiling(tileClass, limit),
                     layout);
    });
}

void Gemm::runOnCpu(const GemmShape& shape, const MatrixView& a, const MatrixView& b, const MatrixView& c,
                    double alpha, double beta) {
    auto& [kernel, tiling] = kernelFor(
        TileClass::Large, {{"TRANSPOSED_A", flag(a.isTransposed)}, {"TRANSPOSED_B", flag(b.isTransposed)}});
    // Each block of rows packs B again, so there are only as many as it takes to keep the cores evenly busy.
    const std::size_t across = dividedUp(shape.n, tiling.tileN);
    const std::size_t cores = job_.traits().computeUnits;
    const std::size_t down = std::min(across >= 4 * cores                    ? 1
                                      : shape.m >= 512 * cores || across < 4 ? cores
                                                                             : dividedUp(2 * cores, across),
                                      dividedUp(shape.m, 2 * tiling.itemM));
    kernel({{across, down}, {1, 1}}, shape.m, shape.n, shape.k, job_.real(alpha), a.buffer, a.offset,
           a.stride, b.buffer, b.offset, b.stride, job_.real(beta), c.buffer, c.offset, c.stride);
}

/// The largest tile that is not mostly padding, and that still gives most compute units one, if need be by
/// split-K. Large register blocks read less local memory for each product, but a short job needs the higher
/// occupancy of small ones to hide latency.
Gemm::TileClass Gemm::gpuTileClass(const GemmShape& shape) const {
    constexpr std::size_t briefProducts = 1 << 28;
    const bool isBrief = shape.m * shape.n * shape.k < briefProducts;
    for (const TileClass tileClass :
         {TileClass::Large, isBrief ? TileClass::MediumOfSmallItems : TileClass::Medium}) {
        const std::size_t side = sideOf(tileClass);
        const std::size_t tiles = dividedUp(shape.m, side) * dividedUp(shape.n, side);
        const std::size_t slices =
            tileClass == TileClass::Large ? 1 : std::max<std::size_t>(shape.k / 256, 1);
        if (4 * shape.m * shape.n >= 3 * tiles * side * side &&
            4 * tiles * slices >= 3 * job_.traits().computeUnits) {
            return tileClass;
        }
    }
    return TileClass::Small;
}

void Gemm::runOnGpu(const GemmShape& shape, const MatrixView& a, const MatrixView& b, const MatrixView& c,
                    double alpha, double beta) {
    const auto [m, n, k] = shape;
    const TileClass tileClass = gpuTileClass(shape);
    const std::size_t tiles = dividedUp(m, sideOf(tileClass)) * dividedUp(n, sideOf(tileClass));
    const std::size_t wanted = (tileClass == TileClass::Large ? 1 : 4) * job_.traits().computeUnits;
    const std::size_t slices = std::max<std::size_t>(std::min(wanted / tiles, k / 128), 1);
    if (const std::size_t bytes = slices * m * n * bytesOf(job_.precision());
        slices > 1 && bytes > partialSumsBytes_) {
        partialSums_ = job_.device().allocate(bytes);
        partialSumsBytes_ = bytes;
    }
    const MatrixView target = slices > 1 ? MatrixView{partialSums_, n} : c;

    const auto aligned = [chunk = 16 / bytesOf(job_.precision())](const MatrixView& view, std::size_t rows,
                                                                  std::size_t columns) {
        return flag(view.offset % chunk == 0 && view.stride % chunk == 0 &&
                    (view.isTransposed ? rows : columns) % chunk == 0);
    };
    auto& [kernel, tiling] = kernelFor(tileClass, {{"TRANSPOSED_A", flag(a.isTransposed)},
                                                   {"TRANSPOSED_B", flag(b.isTransposed)},
                                                   {"ALIGNED_A", aligned(a, m, k)},
                                                   {"ALIGNED_B", aligned(b, k, n)},
                                                   {"ALIGNED_C", aligned(target, m, n)},
                                                   {"ALL_PRODUCTS", flag(tensor_ && k < 16)}});
    kernel(
        {{dividedUp(n, tiling.tileN) * tiling.items(), dividedUp(m, tiling.tileM), slices}, {tiling.items()}},
        m, n, k, job_.real(slices > 1 ? 1 : alpha), a.buffer, a.offset, a.stride, b.buffer, b.offset,
        b.stride, job_.real(slices > 1 ? 0 : beta), target.buffer, target.offset, target.stride);
    if (slices > 1) {
        if (!sumParts_) {
            sumParts_ = job_.kernel("gemm/sum_parts.cl", "sumParts");
        }
        const std::size_t group = std::min({std::size_t{128}, tiling.items()});
        (*sumParts_)({{m * n}, {group}}, m, n, slices, partialSums_, job_.real(alpha), job_.real(beta),
                     c.buffer, c.offset, c.stride);
    }
}

void Gemm::operator()(const GemmShape& shape, const MatrixView& a, const MatrixView& b, const MatrixView& c,
                      double alpha, double beta) {
    if (shape.m == 0 || shape.n == 0 || shape.k == 0) {
        return;
    }
    if (cpuShape_) {
        runOnCpu(shape, a, b, c, alpha, beta);
    } else {
        runOnGpu(shape, a, b, c, alpha, beta);
    }
}

} // namespace speedlab
