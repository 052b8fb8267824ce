#include "algorithms/common/factors/opencl/reduction.h"

#include "core/limits.h"

namespace speedlab {
namespace {

/// Columns start on whole vectors and cache lines.
constexpr std::size_t granule = 16;

MatrixView reflectorRows(const ClJob& job, const FactorProblem& problem, std::size_t length) {
    const std::size_t padded = roundedUp(length, granule);
    return {zeroedReals(job, problem.wantsVectors ? problem.n * padded : padded),
            problem.wantsVectors ? padded : 0};
}

} // namespace

void clear(const ClJob& job, const cl::Buffer& buffer) {
    job.device().queue().enqueueFillBuffer(buffer, cl_int{0}, 0, buffer.getInfo<CL_MEM_SIZE>());
}

cl::Buffer zeroedReals(const ClJob& job, std::size_t count) {
    if (count > maxMatrixCount) {
        throw Unsupported("too large for 32-bit indices: a working array has {} elements", count);
    }
    cl::Buffer buffer = job.device().allocate(count * bytesOf(job.precision()));
    clear(job, buffer);
    return buffer;
}

std::size_t commonGroup(const ClJob& job, std::size_t wanted, std::initializer_list<const Kernel*> kernels) {
    return job.fitted(wanted, [&](std::size_t items) {
        for (const Kernel* kernel : kernels) {
            kernel->require({items});
        }
        return items;
    });
}

Reduction::Reduction(ClJob context, const FactorProblem& problem, std::size_t spareRows)
    : job(std::move(context)), m(problem.m), n(problem.n), stride(roundedUp(m, granule) + spareRows),
      work(zeroedReals(job, (n + 1) * stride)), b(zeroedReals(job, 2 * n)), taus(zeroedReals(job, 2 * n)),
      isWide_(problem.isWide), reflectors_{reflectorRows(job, problem, m), reflectorRows(job, problem, n)},
      exponent_(job.device().allocate(sizeof(cl_int))),
      findExponent_(job.kernel("bidiag/scaling.cl", "findExponent")),
      loadColumns_(job.kernel("bidiag/scaling.cl", "loadColumns")),
      unscale_(job.kernel("bidiag/scaling.cl", "unscale")),
      identity_(job.kernel("bidiag/scaling.cl", "identity")),
      group_(commonGroup(job, 64, {&findExponent_, &loadColumns_, &unscale_, &identity_})) {}

void Reduction::reduce(const cl::Buffer& a, Progress& progress) {
    constexpr std::size_t chunk = 8192;
    constexpr std::size_t columnsOfAnItem = 8;
    const std::size_t one = 1;
    const std::size_t searchers = job.traits().suitsCpuShape() ? 1 : group_;
    clear(job, exponent_);
    findExponent_({{dividedUp(m * n, chunk) * searchers}, {searchers}}, m * n, chunk, a, exponent_);
    loadColumns_({{stride, dividedUp(n + 1, columnsOfAnItem)}, {group_}}, m, n, a, isWide_ ? one : n,
                 isWide_ ? m : one, exponent_, work, stride);
    reduceWork(progress);
}

void Reduction::unscale(const cl::Buffer& from, std::size_t offset, std::size_t count, const cl::Buffer& to) {
    unscale_({{count}, {group_}}, count, from, offset, exponent_, to);
}

void Reduction::form(Side side, const cl::Buffer& q, Progress& progress) {
    identity_({{rowsOf(side) * n}, {group_}}, rowsOf(side) * n, n, q);
    multiply(side, q, true, progress);
}

void Reduction::pace(std::size_t visits, Progress& progress) {
    queuedVisits_ += visits;
    // The host seldom waits for a GPU: launches queued during the long early steps keep it busy through the
    // short late ones.
    if (queuedVisits_ >= std::size_t{1} << (job.traits().isCpu() ? 28 : 35)) {
        job.device().queue().finish();
        progress();
        queuedVisits_ = 0;
    }
}

} // namespace speedlab
