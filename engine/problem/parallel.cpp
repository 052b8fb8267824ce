#include "problem/parallel.h"

#include "core/system/machine.h"

#include <algorithm>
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

} // namespace speedlab
