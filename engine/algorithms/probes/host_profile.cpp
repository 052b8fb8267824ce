#include "algorithms/probes/host_profile.h"

#include "algorithms/probes/memory_probes.h"
#include "algorithms/probes/typed_probes.h"

#include <numeric>

namespace speedlab {
namespace {

/// Four of the widest registers.
using WordSums = std::array<std::uint32_t, 64>;

SPEEDLAB_VECTORISED std::uint32_t sumTiles(const std::uint32_t* in, std::size_t tiles, std::size_t tile,
                                           std::size_t steps) {
    WordSums sums{};
    for (std::size_t step = 0; step < steps; ++step) {
        const std::uint32_t* words = in + tile * ReadProblem::tileWords;
        for (std::size_t first = 0; first < ReadProblem::tileWords; first += sums.size()) {
            for (std::size_t lane = 0; lane < sums.size(); ++lane) {
                sums[lane] += words[first + lane];
            }
        }
        tile = tile + 1 == tiles ? 0 : tile + 1;
    }
    return std::accumulate(sums.begin(), sums.end(), std::uint32_t{0});
}

std::uint32_t sumStrided(const ReadProblem& problem, std::size_t tile, std::size_t steps) {
    const std::uint32_t* in = problem.in.values.as<std::uint32_t>().data();
    std::uint32_t sum = 0;
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t first = (tile + step) % problem.tiles * ReadProblem::tileWords;
#pragma GCC unroll 4
        for (std::size_t word = 0; word < ReadProblem::tileWords; ++word) {
            sum += in[(first + word) * problem.stride];
        }
    }
    return sum;
}

class HostRead : public HostRun {
public:
    HostRead(const Job& job, ReadProblem& problem, bool byWords)
        : HostRun(job), problem_(problem), walk_(problem.walkApart(static_cast<std::size_t>(threads()))),
          byWords_(byWords) {}

    void execute(Progress& progress) override {
        parallelFor(walk_.readers, walk_.steps * ReadProblem::tileWords, progress,
                    [this](std::size_t first, std::size_t last) {
                        for (std::size_t reader = first; reader < last; ++reader) {
                            problem_.out.values.as<std::uint32_t>()[reader] = sumFrom(reader * walk_.spacing);
                        }
                    });
    }

private:
    std::uint32_t sumFrom(std::size_t tile) const {
        return byWords_ ? sumStrided(problem_, tile, walk_.steps)
                        : vectorised<sumTiles>(problem_.in.values.as<std::uint32_t>().data(), problem_.tiles,
                                               tile, walk_.steps);
    }

    ReadProblem& problem_;
    ReadProblem::Walk walk_;
    bool byWords_;
};

class HostChase : public Run {
public:
    HostChase(const Job& /*job*/, ChaseProblem& problem) : problem_(problem), at_(problem.restart(steps)) {}

    bool setUp() override {
        for (std::size_t done = 0; done < problem_.warmUps(); ++done) {
            chase();
        }
        return true;
    }
    void execute(Progress& /*progress*/) override { chase(); }

private:
    static constexpr std::size_t steps = (1 << 15) - 1;

    void chase() {
        const std::uint32_t* next = problem_.next.values.as<std::uint32_t>().data();
        std::uint32_t at = at_;
        std::uint32_t sum = 0;
        for (std::size_t step = 0; step < steps; ++step) {
            at = next[at];
            sum += at;
        }
        at_ = at;
        std::ranges::copy(std::array{at, sum}, problem_.out.values.as<std::uint32_t>().begin());
        problem_.noteExecution();
    }

    ChaseProblem& problem_;
    std::uint32_t at_;
};

/// A multiplication takes about ten cycles, which needs this many independent lanes to hide.
constexpr std::size_t integerLanes = 128;

SPEEDLAB_VECTORISED void multiplyAddIntegers(std::uint32_t* out, std::size_t first, std::size_t steps,
                                             std::uint32_t one) {
    std::array<std::uint32_t, integerLanes> x{};
    std::iota(x.begin(), x.end(), static_cast<std::uint32_t>(first % TypedProblem::period));
    for (std::size_t step = 0; step < steps; ++step) {
        const std::uint32_t term = step % 16 < 15 ? one : one - 15;
        for (std::uint32_t& value : x) {
            value = value * one + term;
        }
    }
    std::ranges::copy(x, out + first);
}

class HostIntegers : public HostRun {
public:
    HostIntegers(const Job& job, TypedProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        const volatile std::uint32_t one = 1;
        parallelFor(problem_.out.columns / integerLanes, integerLanes * problem_.steps / 16, progress,
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t block = first; block < last; ++block) {
                            vectorised<multiplyAddIntegers>(problem_.out.values.as<std::uint32_t>().data(),
                                                            block * integerLanes, problem_.steps,
                                                            std::uint32_t{one});
                        }
                    });
    }

private:
    TypedProblem& problem_;
};

} // namespace

HostVariants profileHostVariants() {
    return {
        {{"", "profile-read", "tuned", "every thread reads the set"}, runOf<HostRead, ReadProblem>(false)},
        {{"", "profile-stride", "tuned", "single words at a stride"}, runOf<HostRead, ReadProblem>(true)},
        {{"", "profile-latency", "tuned", "a pointer chase"}, runOf<HostChase, ChaseProblem>()},
        {{"", "profile-int32", "tuned", "independent chains of multiply-adds"},
         runOf<HostIntegers, TypedProblem>()}};
}

} // namespace speedlab
