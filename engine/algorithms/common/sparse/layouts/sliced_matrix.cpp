#include "algorithms/common/sparse/layouts/sliced_matrix.h"

#include "core/base/errors.h"
#include "core/system/machine.h"
#include "problem/parallel.h"

#include <algorithm>
#include <ranges>

namespace speedlab {

SlicedMatrix::SlicedMatrix(const SparseMatrix& a, const Slicing& slicing)
    : layout(a, slicing),
      narrow(slicing.allowsNarrow && std::ranges::all_of(layout.slices,
                                                         [](const SliceLayout::Slice& slice) {
                                                             return slice.mostColumn - slice.leastColumn <=
                                                                    std::numeric_limits<std::uint16_t>::max();
                                                         })),
      a_(a), height_(slicing.height) {
    for (const SliceLayout::Slice& slice : layout.slices) {
        bases.push_back(narrow ? slice.leastColumn : 0);
        starts.push_back(starts.back() + slice.layers);
    }
    if (columnBytes() + valueBytes() > machine::memoryBytes() / 3) {
        throw Unsupported("too large for the machine's memory: padding turns {} entries into {}", a.entries(),
                          paddedEntries());
    }
    makeBundles(slicing.bundles);
}

void SlicedMatrix::makeBundles(std::size_t wanted) {
    const std::size_t total = std::max<std::size_t>(workBefore(slices()), 1);
    std::size_t slice = 0;
    for (const std::size_t end : layout.panelEnds) {
        const std::size_t before = workBefore(slice);
        const std::size_t work = workBefore(end) - before;
        const std::size_t count = std::max<std::size_t>((wanted * work + total / 2) / total, 1);
        for (std::size_t bundle = 1; slice < end; ++bundle) {
            do {
                ++slice;
            } while (slice < end && workBefore(slice) < before + work * bundle / count);
            bundles.push_back(static_cast<std::int32_t>(slice));
        }
    }
}

template <typename Column, typename T>
void SlicedMatrix::fillSlice(std::size_t index, Column* columns, T* values) const {
    const SliceLayout::Slice slice = layout.slices[index];
    const std::int32_t base = bases[index];
    const std::size_t height = height_;
    std::size_t top = starts[index] * height;
    for (const SliceLayout::Segment lane : layout.lanesOf(slice)) {
        const std::int32_t* fromColumns = a_.columnIndices.data() + lane.first;
        const T* fromValues = reinterpret_cast<const T*>(a_.values.memory().data()) + lane.first;
        std::size_t to = top++;
        for (std::ptrdiff_t layer = 0; layer < slice.layers; ++layer, to += height) {
            const bool isPadding = layer >= lane.length;
            columns[to] = isPadding ? 0 : static_cast<Column>(fromColumns[layer * slice.stride] - base);
            values[to] = isPadding ? 0 : fromValues[layer * slice.stride];
        }
    }
}

void SlicedMatrix::fill(std::byte* columns, std::byte* values, std::byte* targets) const {
    const auto firstSliceFrom = [this](std::size_t work) {
        const auto all = std::views::iota(std::size_t{0}, slices() + 1);
        return *std::ranges::partition_point(all,
                                             [&](std::size_t slice) { return workBefore(slice) < work; });
    };
    withReal(a_.values.precision(), [&]<typename T>(T) {
        inParallel(workBefore(slices()), height_, [&](std::size_t from, std::size_t to) {
            for (std::size_t slice = firstSliceFrom(from), end = firstSliceFrom(to); slice < end; ++slice) {
                if (narrow) {
                    fillSlice(slice, reinterpret_cast<std::uint16_t*>(columns), reinterpret_cast<T*>(values));
                } else {
                    fillSlice(slice, reinterpret_cast<std::int32_t*>(columns), reinterpret_cast<T*>(values));
                }
                if (targets != nullptr) {
                    std::ranges::transform(layout.lanesOf(layout.slices[slice]),
                                           reinterpret_cast<std::int32_t*>(targets) + slice * height_,
                                           &SliceLayout::Segment::target);
                }
            }
        });
    });
}

} // namespace speedlab
