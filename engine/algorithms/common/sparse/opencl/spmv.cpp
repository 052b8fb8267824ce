#include "algorithms/common/sparse/opencl/spmv.h"

namespace speedlab {
namespace {

constexpr std::size_t widestPanel = 65536;

Memory memoryOf(const std::vector<std::int32_t>& numbers) {
    const Array<std::int32_t> array(numbers.size());
    std::ranges::copy(numbers, array.begin());
    return array.memory();
}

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

TunedProduct::TunedProduct(ClJob job, SparseMatrix a)
    : job_(std::move(job)), a_(std::move(a)), cpuShape_(job_.wantsCpuShape()), height_(cpuShape_ ? 8 : 32) {
    job_.fitted(cpuShape_ ? 1 : 256, [this](std::size_t items) {
        Macros macros{{"CPU_SHAPE", cpuShape_}, {"HEIGHT", height_}};
        std::vector<std::string> names{"spmvNarrow", "spmvWide", "sumLong", "sumPanels"};
        if (!cpuShape_) {
            group_ = job_.tunable("group", items);
            macros["UNROLL"] = unroll_ = job_.tunable("unroll", 4);
            macros["PTX"] = hasPtx() ? 1 : 0;
            names.emplace_back("spmvChunks");
        }
        macros["GROUP"] = group_;
        job_.device().requireGroup({group_});
        // The kernels of cg, which take the same group, sum three numbers at once.
        job_.device().requireLocalBytes(std::max<std::size_t>(unroll_, 3) * group_ *
                                        bytesOf(job_.precision()));
        for (const std::string& name : names) {
            kernels_[name] = job_.kernel("spmv/tuned.cl", name, macros);
            kernels_[name].require({group_});
        }
    });
    groupsPerUnit_ = job_.tunable("groups", cpuShape_ ? 4 : std::clamp<std::size_t>(2048 / group_, 1, 16));
}

std::size_t TunedProduct::groupsFor(std::size_t elements) const {
    constexpr std::size_t worthACore = 16384;
    return std::clamp<std::size_t>(dividedUp(elements, cpuShape_ ? worthACore : group_), 1,
                                   groupsPerUnit_ * job_.traits().computeUnits);
}

std::size_t TunedProduct::mostDotPartials() const {
    return groupsPerUnit_ * job_.traits().computeUnits;
}

Slicing TunedProduct::slicing() const {
    // Panels pay where rows reach further than the cache holds, and their segments are not too short.
    const std::size_t widest =
        std::min((cpuShape_ ? 256 << 10 : 200 << 10) / bytesOf(job_.precision()), widestPanel);
    const std::size_t most = a_.entries() / ((cpuShape_ ? 12 : 16) * a_.rows);
    std::size_t panels = dividedUp(a_.columns, widest);
    const bool pay = meanReach(a_) > static_cast<double>(widest) && panels <= most;
    if (pay && !cpuShape_) {
        // More panels make more lanes, of which a GPU wants twice as many as it runs at once.
        panels = std::clamp(4096 * job_.traits().computeUnits / a_.rows, panels, most);
    }
    std::size_t width = job_.setting("panel", pay ? dividedUp(a_.columns, panels) : 0);
    if (width >= a_.columns || a_.entries() == 0) {
        width = 0;
    } else if (width != 0 && dividedUp(a_.columns, width) * a_.rows > a_.entries() + (1 << 24)) {
        throw Unsupported("panels of {} columns would leave most of the rows' segments empty", width);
    }
    // Rows far longer than the mean are rare, and so would share their slices with much padding.
    const std::size_t longestOnCpu = std::clamp<std::size_t>(4 * a_.entries() / a_.rows, 128, 1024);
    return {.height = height_,
            .panelWidth = width,
            .longestSegment = job_.setting("longest", cpuShape_ ? longestOnCpu : 256),
            .sortedRows = 2048,
            .allowsNarrow = true,
            .bundles = groupsFor(a_.entries() + a_.rows)};
}

/// A lane's loads wait for one another, and it takes many lanes to hide that latency. And the uncoalesced
/// stores of sorted rows cost a GPU more than short rows can make up for.
bool TunedProduct::wantsChunks(const Slicing& slicing) const {
    const Values& tuning = job_.job().userParameters;
    if (const std::string layout = tuning.contains("layout") ? textOf(tuning, "layout") : "auto";
        cpuShape_ || layout != "auto") {
        return !cpuShape_ && layout == "chunks";
    }
    const std::size_t lanes =
        a_.rows * (slicing.panelWidth == 0 ? 1 : dividedUp(a_.columns, slicing.panelWidth));
    const std::size_t meanLength = a_.entries() / lanes;
    return (meanLength > 2 * unroll_ && lanes < 768 * job_.traits().computeUnits) ||
           (meanLength < 24 && slicing.panelWidth == 0 && !suitsItsOrder(a_, slicing));
}

LongSegments TunedProduct::setUpSlices(const Slicing& slicing, const InputBuffer& input) {
    const SlicedMatrix sliced(a_, slicing);
    panels_ = sliced.panels;
    launch_ = [this, &kernel = kernels_.at(sliced.narrow ? "spmvNarrow" : "spmvWide"),
               slices = sliced.slices(), bundleCount = sliced.bundles.size() - 1,
               inOrder = cl_int{sliced.inOrder}, bundles = input(memoryOf(sliced.bundles)),
               starts = input(sliced.starts.memory()), bases = input(sliced.bases.memory()),
               targets = input(sliced.targets.memory()), columns = input(sliced.columns),
               values = input(sliced.values.memory())](const cl::Buffer& x, const cl::Buffer& y,
                                                       const cl::Buffer& dotPartials, bool withDot) {
        const std::size_t groups = cpuShape_ ? bundleCount
                                   : withDot ? groupsFor(slices * height_)
                                             : dividedUp(slices * height_, group_);
        kernel(gridOf(groups), a_.rows, slices, inOrder, cl_int{withDot}, bundles, starts, bases, targets,
               columns, values, x, y, partialSums_, dotPartials);
        return groups;
    };
    return sliced.longSegments;
}

LongSegments TunedProduct::setUpChunks(const InputBuffer& input) {
    const Chunks chunks(a_, group_ * unroll_);
    launch_ = [this, &kernel = kernels_.at("spmvChunks"), count = chunks.table.size() / 4 - 1,
               table = input(memoryOf(chunks.table)), starts = input(a_.rowStarts.memory()),
               columns = input(a_.columnIndices.memory()), values = input(a_.values.memory()),
               arrivals = zeros((chunks.longSegments.targets.size() + 1) * sizeof(cl_int))](
                  const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials, bool withDot) {
        const std::size_t groups = withDot ? std::min(count, mostDotPartials()) : count;
        kernel(gridOf(groups), count, cl_int{withDot}, table, starts, columns, values, x, y, partialSums_,
               dotPartials, longStarts_, arrivals);
        return groups;
    };
    return chunks.longSegments;
}

void TunedProduct::setUp(const InputBuffer& input) {
    const Slicing cuts = slicing();
    const bool inChunks = wantsChunks(cuts);
    job_.chosen()["layout"] = std::string(inChunks ? "chunks" : "slices");
    const LongSegments segments = inChunks ? setUpChunks(input) : setUpSlices(cuts, input);
    longSegments_ = inChunks && hasPtx() ? 0 : segments.targets.size();
    longStarts_ = input(memoryOf(segments.starts));
    longTargets_ = input(memoryOf(segments.targets));
    const std::size_t longPartials = segments.starts.back() - segments.starts.front();
    itemsPerLongSegment_ = longPartials > 512 * longSegments_ ? group_ : std::min(height_, group_);

    // Zeroed, since the partial sums of empty segments are never written.
    partialSums_ = zeros(std::max(segments.starts.back(), 1) * bytesOf(job_.precision()));
}

cl::Buffer TunedProduct::zeros(std::size_t bytes) const {
    cl::Buffer buffer = job_.device().allocate(bytes);
    job_.device().queue().enqueueFillBuffer(buffer, cl_int{0}, 0, bytes);
    job_.device().queue().finish();
    return buffer;
}

std::size_t TunedProduct::queue(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials,
                                bool withDot) {
    const bool dotAtOnce = withDot && panels_ == 0 && longSegments_ == 0;
    std::size_t groups = launch_(x, y, dotPartials, dotAtOnce);
    if (longSegments_ != 0) {
        kernels_.at("sumLong")({{longSegments_ * itemsPerLongSegment_}, {itemsPerLongSegment_}}, longStarts_,
                               longTargets_, y, partialSums_);
    }
    if (panels_ != 0 || withDot != dotAtOnce) {
        groups = groupsFor(a_.rows);
        kernels_.at("sumPanels")(gridOf(groups), a_.rows, panels_, cl_int{withDot}, partialSums_, x, y,
                                 dotPartials);
    }
    return groups;
}

std::vector<Parameter> TunedProduct::parameters() {
    Parameter unroll =
        Parameter::tunable("unroll", "the entries that a GPU's work-item loads at once", {2, 4, 5, 8});
    unroll.maximum = 32;
    return {shapeParameter(),
            groupParameter(),
            Parameter::tunable("groups", "work-groups for each compute unit", {2, 3, 4, 8, 16}),
            Parameter::choice("layout", "of the matrix on a GPU; auto goes by its rows",
                              {"auto", "slices", "chunks"}),
            unroll,
            Parameter::integer("panel", "the columns of a panel, or 0 for none; by default from the matrix",
                               "", 0, widestPanel),
            Parameter::integer("longest", "a longer row is split among many lanes", "", 1, 1 << 20)};
}

} // namespace speedlab
