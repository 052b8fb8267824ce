#pragma once

#include "problem/file/problem_file.h"

#include <array>

namespace speedlab {

/// A launch with every expression evaluated.
struct Launch {
    struct Argument {
        ArgumentSpec::Kind kind;
        /// A scalar, the bytes of local memory, or a buffer's index.
        double value;
    };

    const StepSpec* spec;
    /// An extent of 0 is one that is not given.
    std::array<std::size_t, 3> global{};
    std::array<std::size_t, 3> local{};
    std::vector<Argument> arguments{};
};

/// One execution of a variant at one size, with its loops unrolled.
struct Schedule {
    /// Launches and passes of loops together.
    static constexpr std::size_t mostSteps = 50000;

    std::vector<Launch> launches;
    /// For each buffer's name, the buffer that it means at the end, after all swaps.
    std::vector<std::size_t> finalBuffers;

    /// It points into `variant`. Throws InputError, also for a runaway loop or launch.
    Schedule(const ProblemFile& file, const VariantSpec& variant, Scope scope);

private:
    void add(const ProblemFile& file, const std::vector<StepSpec>& steps, Scope& scope);
    void addLoop(const ProblemFile& file, const StepSpec& step, Scope& scope);
    void addLaunch(const ProblemFile& file, const StepSpec& step, const Scope& scope);
    void count(const StepSpec& step);

    std::size_t steps_ = 0;
};

/// A launch's `global`, with 0 for the extents that are not given. Empty if it has no work-item. Throws
/// InputError.
std::optional<std::array<std::size_t, 3>> globalExtents(const std::vector<Expression>& global,
                                                        const Scope& scope);
std::array<std::size_t, 3> localExtents(const std::vector<Expression>& local, const Scope& scope);

} // namespace speedlab
