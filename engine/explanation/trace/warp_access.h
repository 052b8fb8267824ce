#pragma once

#include <cstdint>
#include <vector>

/// The model of a GPU's memory: what it costs when a warp's work-items access it together.
namespace speedlab {

constexpr int warpSize = 32;
constexpr int sectorBytes = 32;
constexpr int bankCount = 32;
constexpr int bankBytes = 4;

/// Rounds towards minus infinity, since an access out of bounds can lie before its buffer.
constexpr std::int64_t unitAt(std::int64_t offset, int unitBytes) {
    return (offset < 0 ? offset - unitBytes + 1 : offset) / unitBytes;
}

constexpr int bankOf(std::int64_t word) {
    return static_cast<int>(word - unitAt(word, bankCount) * bankCount);
}

/// One instruction, executed once by a warp.
struct WarpAccess {
    struct Lane {
        /// The work-item's place in the warp.
        int index = 0;
        /// In bytes from the start of the buffer, which is that of a sector and of bank 0.
        std::int64_t offset = 0;
    };

    /// The bytes that each lane asks for.
    int width = 0;
    /// Those that take part, in order.
    std::vector<Lane> lanes;

    /// The sectors or words that hold a byte that is asked for, in order.
    std::vector<std::int64_t> unitsTouched(int unitBytes) const;
    std::int64_t distinctBytes() const;
    /// The most distinct words in one bank, which serves one at a time.
    int bankPasses() const;
    /// What so many lanes of this width need if they all ask for different words, without a conflict.
    int fewestPasses() const;
    /// bankPasses() over fewestPasses(), and at least 1.
    double bankConflictWays() const;
    /// The most lanes with one address, whose atomic operations take place one after another.
    int atomicConflictWays() const;
};

} // namespace speedlab
