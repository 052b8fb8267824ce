#include "explanation/trace/warp_access.h"

#include <algorithm>
#include <array>

namespace speedlab {

std::vector<std::int64_t> WarpAccess::unitsTouched(int unitBytes) const {
    std::vector<std::int64_t> units;
    for (const Lane& lane : lanes) {
        const std::int64_t last = unitAt(lane.offset + width - 1, unitBytes);
        for (std::int64_t unit = unitAt(lane.offset, unitBytes); unit <= last; ++unit) {
            units.push_back(unit);
        }
    }
    std::ranges::sort(units);
    units.erase(std::ranges::unique(units).begin(), units.end());
    return units;
}

std::int64_t WarpAccess::distinctBytes() const {
    std::vector<Lane> ordered = lanes;
    std::ranges::sort(ordered, {}, &Lane::offset);
    std::int64_t bytes = ordered.empty() ? 0 : width;
    for (std::size_t lane = 1; lane < ordered.size(); ++lane) {
        bytes += std::min<std::int64_t>(width, ordered[lane].offset - ordered[lane - 1].offset);
    }
    return bytes;
}

int WarpAccess::bankPasses() const {
    std::array<int, bankCount> words{};
    for (const std::int64_t word : unitsTouched(bankBytes)) {
        ++words[bankOf(word)];
    }
    return std::ranges::max(words);
}

int WarpAccess::fewestPasses() const {
    constexpr int passBytes = bankCount * bankBytes;
    return static_cast<int>((std::ssize(lanes) * width + passBytes - 1) / passBytes);
}

double WarpAccess::bankConflictWays() const {
    return std::max(1.0, static_cast<double>(bankPasses()) / fewestPasses());
}

int WarpAccess::atomicConflictWays() const {
    std::ptrdiff_t most = 0;
    for (const Lane& lane : lanes) {
        most = std::max(most, std::ranges::count(lanes, lane.offset, &Lane::offset));
    }
    return static_cast<int>(most);
}

} // namespace speedlab
