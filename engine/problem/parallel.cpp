#include "problem/parallel.h"

#include "core/base/rounding.h"
#include "core/system/machine.h"

#include <algorithm>
#include <cstring>
#include <future>

namespace speedlab {

void inParallel(std::size_t count, std::size_t cost,
                const std::function<void(std::size_t, std::size_t)>& body) {
    constexpr std::size_t worthAThread = 1 << 16;
    const std::size_t parts = std::clamp<std::size_t>(count * cost / worthAThread, 1, machine::cpuCount());
    std::vector<std::future<void>> others;
    for (std::size_t part = 1; part < parts; ++part) {
        others.push_back(
            std::async(std::launch::async, body, count * part / parts, count * (part + 1) / parts));
    }
    body(0, count / parts);
    for (std::future<void>& other : others) {
        other.get();
    }
}

void* copyInParallel(void* to, const void* from, std::size_t bytes) {
    // A thread is worth its start from a megabyte on.
    constexpr std::size_t unit = 16;
    inParallel(dividedUp(bytes, unit), 1, [&](std::size_t first, std::size_t last) {
        std::memcpy(static_cast<std::byte*>(to) + first * unit,
                    static_cast<const std::byte*>(from) + first * unit,
                    std::min(last * unit, bytes) - first * unit);
    });
    return to;
}

} // namespace speedlab
