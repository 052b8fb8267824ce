#include "algorithms/common/factors/opencl/bidiagonal_svd.h"

#include "algorithms/common/factors/bidiagonal_qr.h"

namespace speedlab {
namespace {

constexpr std::size_t rotationsAtOnce = std::size_t{1} << 15;
/// The elements of a vector that lie together.
constexpr std::size_t vectorStrip = 16;

} // namespace

BidiagonalSvd::BidiagonalSvd(ClJob job, const FactorProblem& problem, bool isTuned)
    : job_(std::move(job)), n_(problem.n), cpuShape_(isTuned && job_.wantsCpuShape()),
      values_(zeroedReals(job_, n_)) {
    const std::size_t shape = cpuShape_ ? 1 : 0;
    if (isTuned) {
        const std::size_t width = job_.traits().vectorWidth(job_.precision());
        const std::size_t valuesPerGroup = cpuShape_ ? 4 * width : 8;
        Macros macros{{"CPU_SHAPE", shape}, {"SHARE", valuesPerGroup}};
        if (cpuShape_) {
            macros["WIDTH"] = width;
        }
        bisect_ = job_.kernel("svd/tuned.cl", "bisect", macros);
        const std::size_t group = commonGroup(job_, cpuShape_ ? 1 : 16 * valuesPerGroup, {&bisect_});
        bisection_ = {{dividedUp(n_, valuesPerGroup) * group}, {group}};
    } else {
        bisect_ = job_.kernel("svd/naive.cl", "bisect");
        bisection_ = {{n_}, {commonGroup(job_, 32, {&bisect_})}};
    }
    if (!problem.wantsVectors) {
        return;
    }
    const Macros macros{{"CPU_SHAPE", shape}};
    startVectors_ = job_.kernel("svd/rotations.cl", "startVectors", macros);
    applySweeps_ = job_.kernel("svd/rotations.cl", "applySweeps", macros);
    placeVectors_ = job_.kernel("svd/rotations.cl", "placeVectors", macros);
    group_ = commonGroup(job_, 32, {&startVectors_, &applySweeps_, &placeVectors_});
    vectors_ = zeroedReals(job_, 2 * n_ * roundedUp(n_, vectorStrip));
    spans_ = job_.device().allocate(rotationsAtOnce * sizeof(Sweeps::Span));
    rotations_ = zeroedReals(job_, 4 * (rotationsAtOnce + n_));
    order_ = job_.device().allocate(n_ * sizeof(cl_int));
}

const cl::Buffer& BidiagonalSvd::findValues(const cl::Buffer& b) {
    bisect_(bisection_, n_, b, values_);
    return values_;
}

template <typename T>
void BidiagonalSvd::iterate(const cl::Buffer& b, Progress& progress) {
    const cl::CommandQueue& queue = job_.device().queue();
    const auto send = [&queue]<typename E>(const std::vector<E>& elements, const cl::Buffer& to) {
        queue.enqueueWriteBuffer(to, CL_TRUE, 0, elements.size() * sizeof(E), elements.data());
    };
    std::vector<T> numbers(2 * n_);
    queue.enqueueReadBuffer(b, CL_TRUE, 0, numbers.size() * sizeof(T), numbers.data());
    const T* entries = numbers.data();
    BidiagonalQr qr({{entries, entries + n_}, {entries + n_, entries + 2 * n_}}, epsilonOf(job_.precision()));

    const Grid grid = cpuShape_ ? Grid{{dividedUp(n_, vectorStrip), 2}, {1}} : Grid{{n_, 2}, {group_}};
    while (true) {
        const Sweeps& sweeps = qr.next(rotationsAtOnce);
        if (sweeps.spans.empty()) {
            break;
        }
        numbers.assign(sweeps.rotations[0].begin(), sweeps.rotations[0].end());
        numbers.insert(numbers.end(), sweeps.rotations[1].begin(), sweeps.rotations[1].end());
        send(sweeps.spans, spans_);
        send(numbers, rotations_);
        applySweeps_(grid, n_, sweeps.spans.size(), spans_, numbers.size() / 4, rotations_, vectors_);
        queue.flush();
        progress();
    }
    std::vector<std::int32_t> order = qr.order();
    for (std::int32_t& place : order) {
        place = qr.diagonal()[place] < 0 ? ~place : place;
    }
    send(order, order_);
}

void BidiagonalSvd::findVectors(const cl::Buffer& b, Progress& progress) {
    clear(job_, vectors_);
    startVectors_({{n_}, {group_}}, n_, vectors_);
    withReal(job_.precision(), [&]<typename T>(T) { iterate<T>(b, progress); });
}

void BidiagonalSvd::placeVectors(Side side, std::size_t rows, const cl::Buffer& q) {
    placeVectors_({{rows * n_}, {group_}}, rows * n_, n_, static_cast<std::size_t>(side), order_, vectors_,
                  q);
}

} // namespace speedlab
