#pragma once

#include "algorithms/nmf.h"
#include "backends/opencl/runtime/cl_job.h"
#include "core/limits.h"

/// The two shapes of nmf/tuned. Each is null for a problem that it does not suit.
namespace speedlab {

std::unique_ptr<Run> fusedNmfForCpu(const ClJob& job, NmfProblem& problem);
std::unique_ptr<Run> fusedNmfForGpu(const ClJob& job, NmfProblem& problem);

/// Whether a padded array of `count` reals fits, and is not many times the size of a narrow A.
inline bool affordsPadded(const ClJob& job, const NmfProblem& problem, std::size_t count) {
    const std::size_t ofA = problem.m * problem.n;
    const std::size_t element = bytesOf(job.precision());
    return count <= std::min<std::size_t>({maxMatrixCount, job.traits().largestBuffer / element,
                                           job.traits().memoryBytes / element / 4, 2 * ofA + (1 << 22)});
}

} // namespace speedlab
