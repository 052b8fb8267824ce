#pragma once

#include "algorithms/rotate/rotation.h"

namespace speedlab {

/// The picture that comes of sending each source pixel to its nearest place: the tempting, wrong way round.
struct ForwardMap {
    static constexpr Rgba holeColour{0xff, 0x00, 0xd4, 0xff};

    ForwardMap(const Image& source, const Rotation& rotation);

    Image picture;
    /// The pixels that the turned source covers, and those of them that nothing was sent to.
    std::size_t covered = 0;
    std::size_t holes = 0;
};

} // namespace speedlab
