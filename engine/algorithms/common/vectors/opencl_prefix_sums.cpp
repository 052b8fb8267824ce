#include "algorithms/common/vectors/opencl_prefix_sums.h"

#include "algorithms/common/vectors/opencl_launches.h"

namespace speedlab {

PrefixSums::PrefixSums(const ClJob& job, std::size_t count) : shape_(job), count_(count) {
    job.fitted(256, [&](std::size_t fitting) {
        items_ = shape_.isCpu ? 1 : job.tunable("group", fitting);
        job.device().requireGroup({items_});
        looksBack_ = hasWarpPtx(job) && items_ % warpItems == 0;
        if (looksBack_) {
            prepareLookBack(job);
        } else {
            prepareTwoPasses(job);
        }
    });
}

void PrefixSums::prepareLookBack(const ClJob& job) {
    // Large tiles hide the look-back best, as long as there are several rounds of them. The largest is
    // slower in f64.
    const std::size_t rowsPerUnit = count_ / (items_ * shape_.width * job.traits().computeUnits);
    const bool copiesAsynchronously = job.traits().nvidiaArchitecture >= 80;
    const bool paysToPark = copiesAsynchronously && rowsPerUnit >= 384 && job.precision() != Precision::F64;
    const std::size_t depth = job.tunable(
        "depth", paysToPark ? 32 : std::clamp<std::size_t>(std::bit_floor(rowsPerUnit / 2), 2, 16));
    constexpr std::size_t rowsInRegisters = 16;
    constexpr std::size_t vectorBytes = 16;
    constexpr std::size_t otherLocalBytes = 1024;
    const std::size_t parked =
        copiesAsynchronously && depth > rowsInRegisters
            ? std::min(depth - rowsInRegisters,
                       (job.traits().localBytes - otherLocalBytes) / (items_ * vectorBytes))
            : 0;
    Macros macros = shape_.macros();
    macros.insert({{"PTX", 1}, {"ITEMS", items_}, {"DEPTH", depth}, {"PARKED", parked}});
    scan_ = job.kernel("scan/tuned.cl", "scanTiles", macros);
    scan_.require({items_});
    groups_ = dividedUp(count_, items_ * depth * shape_.width);
    // Each word of a tile's number has a tag beside it.
    states_ = filledWords(job, groups_ * 2 * bytesOf(job.precision()) / sizeof(cl_uint), 0);
    nextTile_ = filledWords(job, 1, 0);
}

void PrefixSums::prepareTwoPasses(const ClJob& job) {
    Macros macros = shape_.macros();
    macros.insert({{"PTX", 0}, {"ITEMS", items_}});
    sumChunks_ = job.kernel("scan/tuned.cl", "sumChunks", macros);
    scan_ = job.kernel("scan/tuned.cl", "scanChunks", macros);
    sumChunks_.require({items_});
    scan_.require({items_});

    // A CPU's chunks start with whole vectors for its non-temporal stores.
    const std::size_t tile = shape_.isCpu ? 16 : items_ * shape_.width;
    const std::size_t units = job.traits().computeUnits;
    constexpr std::size_t mostTilesInGpuChunk = 1024;
    const std::size_t wanted = !shape_.isCpu ? std::max(8 * units, count_ / (mostTilesInGpuChunk * tile))
                               : units > 1   ? shape_.cpuGroups(count_)
                                             : 1;
    chunk_ = roundedUp(dividedUp(count_, wanted), tile);
    groups_ = dividedUp(count_, chunk_);
    totals_ = job.device().allocate(groups_ * bytesOf(job.precision()));
}

void PrefixSums::operator()(const cl::Buffer& x, const cl::Buffer& sums, bool exclusive) {
    const Grid grid{{groups_ * items_}, {items_}};
    if (looksBack_) {
        // Every launch overwrites every state, so it is enough that successive epochs differ, and from 0.
        epoch_ = epoch_ % 2 + 1;
        scan_(grid, count_, cl_int{exclusive}, x, sums, states_, nextTile_, epoch_);
        return;
    }
    if (groups_ > 1) {
        sumChunks_({{(groups_ - 1) * items_}, {items_}}, count_, chunk_, x, totals_);
    }
    scan_(grid, count_, chunk_, cl_int{exclusive}, x, totals_, sums, shape_.exceedsCache(2 * count_));
}

} // namespace speedlab
