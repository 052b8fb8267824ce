#pragma once

#include <cstddef>

namespace speedlab {

constexpr std::size_t dividedUp(std::size_t count, std::size_t divisor) {
    return (count + divisor - 1) / divisor;
}

constexpr std::size_t roundedUp(std::size_t count, std::size_t multiple) {
    return dividedUp(count, multiple) * multiple;
}

} // namespace speedlab
