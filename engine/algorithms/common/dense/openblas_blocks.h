#pragma once

#include "backends/host/runtime/openblas.h"

namespace speedlab {

/// A block stays in the L1 cache between two routines, and its f32 sum stays accurate.
constexpr std::size_t blasBlock = 4096;

/// Calls routine(first, length) for each block of [first, last).
template <typename Routine>
void forBlocks(std::size_t first, std::size_t last, const Routine& routine) {
    for (; first < last; first += blasBlock) {
        routine(first, static_cast<int>(std::min(blasBlock, last - first)));
    }
}

/// OpenBLAS runs most of its vector routines on one thread, so our threads each call it for blocks of their
/// own.
class BlockedBlasRun : public OpenBlasRun {
public:
    explicit BlockedBlasRun(const Job& job) : OpenBlasRun(job) {
        SPEEDLAB_FUNCTION(openBlas(), openblas_set_num_threads)(1);
    }
};

template <typename RunType, typename ProblemType>
HostVariant blockedBlasVariant(const std::string& algorithm, const std::string& routines) {
    return openBlasVariant(algorithm, "OpenBLAS's " + routines + ", on blocks divided among threads",
                           runOf<RunType, ProblemType>());
}

} // namespace speedlab
