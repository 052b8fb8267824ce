#include "backends/opencl/operations/spmv.h"

#include <bit>

namespace speedlab {
namespace {

constexpr std::size_t widestPanel = 65536;

/// From a row's first column to its last, averaged over the entries.
double meanReach(const SparseMatrix& a) {
    double total = 0;
    for (std::size_t row = 0; row < a.rows; ++row) {
        if (const auto first = a.rowStarts[row], end = a.rowStarts[row + 1]; first != end) {
            total += static_cast<double>(end - first) * (a.columnIndices[end - 1] - a.columnIndices[first]);
        }
    }
    return total / static_cast<double>(std::max<std::size_t>(a.entries(), 1));
}

} // namespace

CsrProduct::CsrProduct(const ClJob& job, const SparseMatrix& a, const InputBuffer& input, Step step)
    : rows_(a.rows), starts_(input(a.rowStarts.memory())), columns_(input(a.columnIndices.memory())),
      values_(input(a.values.memory())) {
    if (step == Step::Naive) {
        kernel_ = job.kernel("spmv/naive.cl", "spmv");
        group_ = job.groupFor(kernel_, 128);
        return;
    }
    job.fitted(128, [&](std::size_t items) {
        group_ = {job.tunable("group", items)};
        const std::size_t suiting = a.entries() >= 48 * a.rows ? 32 : 4;
        lanes_ = job.setting("lanes", std::min(suiting, group_[0]));
        if (!std::has_single_bit(lanes_) || group_[0] % lanes_ != 0) {
            throw DoesNotFit("lanes must be a power of two that divides the work-group of {}, and is {}",
                             group_[0], lanes_);
        }
        job.device().requireGroup(group_);
        kernel_ = job.kernel("spmv/vector.cl", "spmv", {{"LANES", lanes_}, {"GROUP", group_[0]}});
        kernel_.require(group_);
    });
}

void CsrProduct::operator()(const cl::Buffer& x, const cl::Buffer& y) {
    kernel_({{rows_ * lanes_}, group_}, rows_, starts_, columns_, values_, x, y);
}

SlicedProduct::SlicedProduct(ClJob job, SparseMatrix a)
    : job_(std::move(job)), a_(std::move(a)), cpuShape_(job_.wantsCpuShape()), height_(cpuShape_ ? 8 : 32) {
    job_.fitted(cpuShape_ ? 1 : 512, [this](std::size_t items) {
        Macros macros{{"CPU_SHAPE", cpuShape_}, {"HEIGHT", height_}};
        std::vector<std::string> names{"spmvNarrow", "spmvWide", "sumLong", "sumPanels"};
        if (!cpuShape_) {
            group_ = job_.tunable("group", items);
            macros["UNROLL"] = job_.tunable("unroll", 4);
            macros["PTX"] = job_.traits().nvidiaArchitecture >= 70 ? job_.tunable("ptx", 1) % 3 : 0;
            names.emplace_back("spmvStaged");
        }
        macros["GROUP"] = group_;
        job_.device().requireGroup({group_});
        // The kernels of cg, which take the same group, sum three numbers at once.
        job_.device().requireLocalBytes(3 * group_ * bytesOf(job_.precision()));
        for (const std::string& name : names) {
            kernels_[name] = job_.kernel("spmv/tuned.cl", name, macros);
            kernels_[name].require({group_});
        }
    });
    groupsPerUnit_ = job_.tunable("groups", cpuShape_ ? 4 : std::clamp<std::size_t>(2048 / group_, 1, 16));
}

std::size_t SlicedProduct::groupsFor(std::size_t elements) const {
    constexpr std::size_t worthACore = 16384;
    return std::clamp<std::size_t>(dividedUp(elements, cpuShape_ ? worthACore : group_), 1,
                                   groupsPerUnit_ * job_.traits().computeUnits);
}

std::size_t SlicedProduct::mostShares() const {
    return groupsPerUnit_ * job_.traits().computeUnits;
}

/// The widest panel whose x fits in local memory, of which drivers keep a little for themselves.
std::size_t SlicedProduct::stagedWidth() const {
    constexpr std::size_t mostBytes = 48 << 10;
    return cpuShape_ ? 0 : (std::min(job_.traits().localBytes, mostBytes) - 128) / bytesOf(job_.precision());
}

/// Panels pay where rows reach further than fast memory holds, and their pieces are still of some length.
std::size_t SlicedProduct::panelWidth() const {
    const std::size_t cachedBytes = cpuShape_ ? 256 << 10 : 160 << 10;
    const std::size_t leastPiece = cpuShape_ ? 12 : 6;
    const double reach = meanReach(a_);
    for (const std::size_t widest :
         {stagedWidth(), std::min(cachedBytes / bytesOf(job_.precision()), widestPanel)}) {
        if (widest != 0 && reach > static_cast<double>(widest)) {
            const std::size_t panels = dividedUp(a_.columns, widest);
            if (a_.entries() >= leastPiece * panels * a_.rows) {
                return dividedUp(a_.columns, panels);
            }
        }
    }
    return 0;
}

void SlicedProduct::setUp(const InputBuffer& input) {
    width_ = job_.setting("panel", panelWidth());
    if (width_ >= a_.columns || a_.entries() == 0) {
        width_ = 0;
    } else if (width_ != 0 && dividedUp(a_.columns, width_) * a_.rows > a_.entries() + (1 << 24)) {
        throw Unsupported("panels of {} columns would leave most pieces of the rows empty", width_);
    }
    // A lane's sum is a chain of waits, which only a large matrix can hide.
    const bool small = !cpuShape_ && a_.entries() < 32768 * job_.traits().computeUnits;
    const SlicedMatrix& sliced = sliced_.emplace(
        a_, Slicing{.height = height_,
                    .panelWidth = width_,
                    .longestPiece = job_.setting("longest", cpuShape_ ? 1024
                                                            : small   ? 64
                                                                      : 256),
                    .sortedRows = job_.setting("sorted", width_ != 0 || cpuShape_ ? 2048 : 16384),
                    .allowsNarrow = true,
                    .bundles = groupsFor(cpuShape_ ? a_.entries() + a_.rows : a_.entries() / 8)});
    bundles_ = input(sliced.bundles.memory());
    starts_ = input(sliced.starts.memory());
    bases_ = input(sliced.bases.memory());
    targets_ = input(sliced.targets.memory());
    columns_ = input(sliced.columns);
    values_ = input(sliced.values.memory());
    longStarts_ = input(sliced.longStarts.memory());
    longTargets_ = input(sliced.longTargets.memory());
    // The parts of empty pieces are never written.
    const std::size_t partBytes = sliced.partCount * bytesOf(job_.precision());
    parts_ = job_.device().allocate(partBytes);
    job_.device().queue().enqueueFillBuffer(parts_, cl_int{0}, 0, partBytes);
    job_.device().queue().finish();
}

std::size_t SlicedProduct::queue(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& shares,
                                 bool withDot) {
    const SlicedMatrix& sliced = *sliced_;
    const std::size_t longPieces = sliced.longTargets.size();
    const bool dotAtOnce = withDot && sliced.panels == 0 && longPieces == 0;
    const auto multiply = [&](const char* name, std::size_t groups, const auto&... more) {
        kernels_.at(name)(gridOf(groups), a_.rows, sliced.slices(), cl_int{sliced.inOrder}, cl_int{dotAtOnce},
                          bundles_, starts_, bases_, targets_, columns_, values_, x, y, parts_, shares,
                          more...);
    };

    std::size_t groups = sliced.bundles.size() - 1;
    if (width_ != 0 && width_ <= stagedWidth()) {
        multiply("spmvStaged", groups, a_.columns, width_, cl::Local(width_ * bytesOf(job_.precision())));
    } else {
        if (const std::size_t lanes = sliced.targets.size(); !cpuShape_) {
            groups = dotAtOnce ? groupsFor(lanes) : dividedUp(lanes, group_);
        }
        multiply(sliced.narrow ? "spmvNarrow" : "spmvWide", groups);
    }
    if (longPieces != 0) {
        const std::size_t meanParts = (sliced.partCount - sliced.longStarts[0]) / longPieces;
        const std::size_t items = std::min(meanParts > 512 ? group_ : height_, group_);
        kernels_.at("sumLong")({{longPieces * items}, {items}}, longStarts_, longTargets_, y, parts_);
    }
    if (sliced.panels != 0 || withDot != dotAtOnce) {
        groups = groupsFor(a_.rows);
        kernels_.at("sumPanels")(gridOf(groups), a_.rows, sliced.panels, cl_int{withDot}, parts_, x, y,
                                 shares);
    }
    return groups;
}

std::vector<Parameter> SlicedProduct::parameters() {
    Parameter unroll =
        Parameter::tunable("unroll", "the entries that a GPU's item loads at once", {2, 4, 6, 8});
    unroll.maximum = 32;
    return {shapeParameter(),
            groupParameter(),
            Parameter::tunable("groups", "work-groups for each compute unit", {2, 3, 4, 8, 16}),
            Parameter::tunable("ptx", "", {1}),
            unroll,
            Parameter::integer("panel", "the columns of a panel, or 0 for none; by default from the matrix",
                               "", 0, widestPanel),
            Parameter::integer("longest", "a longer row is dealt over many lanes", "", 1, 1 << 20),
            Parameter::integer("sorted", "rows are sorted by length in runs of this many", "", 1, 1 << 30)};
}

} // namespace speedlab
