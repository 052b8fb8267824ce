#include "algorithms/probes/memory_probes.h"

#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "problem/parallel.h"
#include "problem/random.h"

#include <bit>
#include <numeric>

namespace speedlab {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint32_t);

std::uint32_t hashedWord(std::size_t index) {
    const std::uint32_t product = static_cast<std::uint32_t>(index + 1) * 2654435761U;
    return product ^ (product >> 15);
}

Matrix hashedWords(std::size_t bytes) {
    Matrix words(1, bytes / wordBytes, Precision::U32);
    inParallel(words.columns, 1,
               [all = words.values.as<std::uint32_t>()](std::size_t first, std::size_t last) {
                   for (std::size_t index = first; index < last; ++index) {
                       all[index] = hashedWord(index);
                   }
               });
    return words;
}

std::size_t strideBytesOf(const Task& task) {
    return task.size.extents.size() > 1 ? task.size[1] : wordBytes;
}

void requireWholeTiles(const Task& task) {
    constexpr std::uint64_t mostBytes = std::uint64_t{1} << 32;
    const std::size_t stride = strideBytesOf(task);
    if (!std::has_single_bit(stride) || stride < wordBytes || stride > 4096) {
        throw InputError("the stride must be a power of two from 4 to 4096 bytes, not {}", stride);
    }
    if (task.size[0] % (ReadProblem::tileWords * stride) != 0 || task.size[0] > mostBytes) {
        throw InputError("the bytes must be a multiple of {}, and 4 GiB at most",
                         ReadProblem::tileWords * stride);
    }
}

void requireWholeNodes(const Task& task) {
    if ((task.size[1] != 64 && task.size[1] != 128) || task.size[0] % 4096 != 0 || task.size[0] > 1U << 31) {
        throw InputError("the size is BYTESx64 or BYTESx128, for a multiple of 4096 bytes up to 2 GiB");
    }
}

template <typename ProblemType>
Algorithm memoryProbe(const char* id, const char* title, const std::string& size,
                      void (*complete)(const Task&) = requireWholeTiles) {
    return {.id = id,
            .title = title,
            .summary = title,
            .precisions = {Precision::U32},
            .defaultSizes = size,
            .sizeTitle = "Bytes",
            .sizeForms = {size.find('x') == std::string::npos ? "N" : "MxN"},
            .complete = complete,
            .estimate =
                [](const Task& task) {
                    const auto bytes = static_cast<double>(task.size[0]);
                    return Work{0, bytes, bytes, bytes};
                },
            .create = [](const Task& task) { return std::make_unique<ProblemType>(task); }};
}

} // namespace

ReadProblem::ReadProblem(const Task& task)
    : stride(strideBytesOf(task) / wordBytes), tiles(task.size[0] / wordBytes / stride / tileWords),
      in(hashedWords(task.size[0])), tileSums_(tiles) {
    inParallel(tiles, tileWords, [this](std::size_t first, std::size_t last) {
        for (std::size_t tile = first; tile < last; ++tile) {
            std::uint32_t sum = 0;
            for (std::size_t word = 0; word < tileWords; ++word) {
                sum += hashedWord((tile * tileWords + word) * stride);
            }
            tileSums_[tile] = sum;
        }
    });
}

const ReadProblem::Walk& ReadProblem::walkApart(std::size_t threads) {
    return arrange({.readers = threads, .steps = 32768, .spacing = tiles / threads, .advance = 1});
}

const ReadProblem::Walk& ReadProblem::walkTogether(std::size_t computeUnits, std::size_t groupItems) {
    // Few enough to run all at once. Without a common factor, each comes to every tile in time.
    std::size_t groups = 4 * computeUnits;
    while (std::gcd(groups, tiles) != 1) {
        --groups;
    }
    // A small set needs many steps to outlast the launch. In a large one they would let the groups drift
    // apart, and into each other's data.
    const std::size_t steps = tiles <= 256 ? 4096 : 1024;
    return arrange({.readers = groups, .steps = steps, .spacing = 1, .advance = groups, .sums = groupItems});
}

const ReadProblem::Walk& ReadProblem::arrange(Walk walk) {
    const std::size_t pass = dividedUp(tiles, walk.readers);
    walk.steps = roundedUp(walk.steps / stride, pass);
    walk.advance %= tiles;
    out = Matrix(walk.readers, walk.sums, Precision::U32);
    return walk_ = walk;
}

double ReadProblem::expected(std::size_t index) const {
    std::uint32_t sum = 0;
    for (std::size_t step = 0; step < walk_.steps; ++step) {
        sum += tileSums_[(index * walk_.spacing + step * walk_.advance) % tiles];
    }
    return sum;
}

Verdict ReadProblem::check() {
    const auto errorOf = [this](std::size_t reader) {
        const auto sums = out.values.as<std::uint32_t>().subspan(reader * walk_.sums, walk_.sums);
        return std::abs(std::accumulate(sums.begin(), sums.end(), std::uint32_t{0}) - expected(reader));
    };
    const Worst worst = worstInParallel(walk_.readers, errorOf, walk_.steps);
    return Verdict::bounded(worst.error, 0, fmt::format("the sum of reader {}", worst.index));
}

std::optional<Work> ReadProblem::workDone() const {
    const auto set = static_cast<double>(in.columns * wordBytes);
    return Work{0, static_cast<double>(walk_.readers * walk_.steps * tileWords * wordBytes), set, set};
}

// The order is random, against prefetchers, but only within a MiB, so that misses of the TLB hardly count.
// Nodes that share 128 bytes are half a lap apart, since many CPUs fetch lines in pairs.
ChaseProblem::ChaseProblem(const Task& task) : next(1, task.size[0] / wordBytes, Precision::U32) {
    constexpr std::size_t slotWords = 128 / wordBytes;
    constexpr std::size_t windowWords = (1 << 20) / wordBytes;
    Random random(task.seed, 0);
    order_.reserve(task.size[0] / task.size[1]);
    for (std::size_t offset = 0; offset < slotWords; offset += task.size[1] / wordBytes) {
        std::size_t windowStart = 0;
        for (std::size_t slot = 0; slot < next.columns; slot += slotWords) {
            windowStart = slot % windowWords == 0 ? order_.size() : windowStart;
            order_.push_back(static_cast<std::uint32_t>(slot + offset));
            std::swap(order_.back(), order_[windowStart + random.below(order_.size() - windowStart)]);
        }
    }
    const std::span<std::uint32_t> links = next.values.as<std::uint32_t>();
    std::uint32_t from = order_.back();
    for (const std::uint32_t to : order_) {
        links[std::exchange(from, to)] = to;
    }
    out = Matrix(1, 2, Precision::U32);
}

std::uint32_t ChaseProblem::restart(std::size_t steps) {
    steps_ = steps;
    executions_ = 0;
    return order_.front();
}

std::size_t ChaseProblem::warmUps() const {
    constexpr std::size_t mostWords = (128 << 20) / wordBytes;
    return order_.size() * std::min(mostWords, next.columns) / next.columns / steps_ + 1;
}

double ChaseProblem::expected(std::size_t index) const {
    const std::size_t taken = executions_ * steps_;
    std::uint32_t sum = 0;
    for (std::size_t back = 0; back < (index == 0 ? 1 : steps_); ++back) {
        sum += order_[(taken - back) % order_.size()];
    }
    return sum;
}

std::optional<Work> ChaseProblem::workDone() const {
    const auto set = static_cast<double>(next.columns * wordBytes);
    return Work{0, static_cast<double>(steps_ * wordBytes), set, set};
}

Values ChaseProblem::ratesAt(double seconds) const {
    return {{"latency_s", seconds / static_cast<double>(steps_)}};
}

CopyProblem::CopyProblem(const Task& task) : in(hashedWords(task.size[0])) {
    out = Matrix(1, in.columns, Precision::U32);
}

double CopyProblem::expected(std::size_t index) const {
    return hashedWord(index);
}

std::vector<Algorithm> memoryProbes() {
    return {memoryProbe<ReadProblem>("profile-read", "Read bandwidth", "4096..67108864"),
            memoryProbe<ChaseProblem>("profile-latency", "Latency", "1048576x128", requireWholeNodes),
            memoryProbe<ReadProblem>("profile-stride", "Strided reads", "67108864x64"),
            memoryProbe<ReadProblem>("profile-local", "Local memory", "16384"),
            memoryProbe<CopyProblem>("profile-upload", "Upload, pageable", "1048576"),
            memoryProbe<CopyProblem>("profile-download", "Download, pageable", "1048576"),
            memoryProbe<CopyProblem>("profile-upload-pinned", "Upload, pinned", "1048576"),
            memoryProbe<CopyProblem>("profile-download-pinned", "Download, pinned", "1048576")};
}

} // namespace speedlab
