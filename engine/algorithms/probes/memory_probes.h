#pragma once

#include "algorithms/probes/probes.h"

/// The probes of a profile that move data. All work on 32-bit words, whose sums wrap.
namespace speedlab {

/// Readers walk a set of BYTES in tiles, of words that lie STRIDE bytes apart, and add up what they read.
class ReadProblem : public ProbeProblem {
public:
    static constexpr std::size_t tileWords = 1024;

    /// Reader r takes the tiles (r · spacing + s · advance) mod tiles, for s below `steps`.
    struct Walk {
        std::size_t readers = 0;
        std::size_t steps = 0;
        std::size_t spacing = 0;
        std::size_t advance = 0;
        /// The partial sums that a reader leaves.
        std::size_t sums = 1;
    };

    explicit ReadProblem(const Task& task);

    /// Each thread streams through the set from a start of its own. This and the next make `out` anew.
    const Walk& walkApart(std::size_t threads);
    /// Work-groups take neighbouring tiles, and other ones in each pass, so that none keeps its own in a
    /// cache.
    const Walk& walkTogether(std::size_t computeUnits, std::size_t groupItems);

    Verdict check() override;
    std::optional<Work> workDone() const override;

    /// In words.
    std::size_t stride;
    std::size_t tiles;
    Matrix in;

private:
    const Walk& arrange(Walk walk);
    double expected(std::size_t index) const override;

    Walk walk_;
    std::vector<std::uint32_t> tileSums_;
};

/// A cycle through a set of BYTES, with a node every SPACING bytes. The answer is the last index that an
/// execution reached, and the sum of all that it read.
class ChaseProblem : public ProbeProblem {
public:
    explicit ChaseProblem(const Task& task);

    /// Returns the first index, for executions of that many steps.
    std::uint32_t restart(std::size_t steps);
    /// How many executions bring the caches to their steady state.
    std::size_t warmUps() const;
    void noteExecution() { ++executions_; }

    std::optional<Work> workDone() const override;
    Values ratesAt(double seconds) const override;

    /// At each node, the index of the next.
    Matrix next;

private:
    double expected(std::size_t index) const override;

    std::vector<std::uint32_t> order_;
    std::size_t steps_ = 1;
    std::size_t executions_ = 0;
};

/// The answer is the input of BYTES.
class CopyProblem : public ProbeProblem {
public:
    explicit CopyProblem(const Task& task);

    Matrix in;

private:
    double expected(std::size_t index) const override;
};

std::vector<Algorithm> memoryProbes();

} // namespace speedlab
