#include "backends/opencl/runtime/guarded_buffers.h"

#include "core/base/rounding.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <ranges>

namespace speedlab {
namespace {

/// A signalling NaN, which any arithmetic changes, as in `c[i] += x`. Each buffer has a payload of its own,
/// so that a copy from one guard band to another shows too.
cl_ulong guardPattern(Precision precision, std::size_t number) {
    const cl_ulong single = 0x7f80'5a01 + number % 0x4000 * 0x100;
    return (precision == Precision::F64 ? 0x7ff0'a5a5 : single) << 32 | single;
}

/// Of a type such as "uchar4*". Our own types are `real` and its vectors.
std::size_t elementBytesOf(const std::string& pointer, Precision precision) {
    static const std::map<std::string, std::size_t> scalars{
        {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"half", 2},  {"int", 4},
        {"uint", 4}, {"float", 4}, {"long", 8},  {"ulong", 8},  {"double", 8}};
    const std::string type = pointer.substr(0, pointer.find('*'));
    const std::size_t digits = std::min(type.find_first_of("0123456789"), type.size());
    const auto scalar = scalars.find(type.substr(0, digits));
    const auto lanes = static_cast<std::size_t>(parseInteger(type.substr(digits)).value_or(1));
    return (scalar == scalars.end() ? bytesOf(precision) : scalar->second) * std::bit_ceil(lanes);
}

std::string argumentInfo(const cl::Kernel& kernel, cl_uint index, cl_kernel_arg_info what) {
    std::string text(256, '\0');
    return clGetKernelArgInfo(kernel(), index, what, text.size(), text.data(), nullptr) == CL_SUCCESS
               ? plainText(text)
               : "";
}

std::string indexRange(std::int64_t first, std::int64_t last) {
    return first == last ? fmt::format("index {}", first) : fmt::format("indices {} to {}", first, last);
}

} // namespace

GuardedBuffers::GuardedBuffers(cl::Context context, cl::CommandQueue queue, const Traits& traits,
                               Precision precision)
    : context_(std::move(context)), queue_(std::move(queue)),
      alignment_(std::max<std::size_t>(traits.alignment, 4096)), largestBuffer_(traits.largestBuffer),
      precision_(precision) {}

cl::Buffer GuardedBuffers::allocate(std::size_t bytes) {
    // A kernel without a bounds test overruns a matrix of one row by a work-group's height in rows.
    const std::size_t wanted = std::clamp<std::size_t>(16 * bytes, 256 << 10, 16 << 20);
    const std::size_t padded = roundedUp(bytes, sizeof(cl_ulong));
    const std::size_t spare = (largestBuffer_ - std::min<std::uint64_t>(padded, largestBuffer_)) / 2;
    const std::size_t guard = std::min(wanted, spare) / alignment_ * alignment_;
    const cl_ulong pattern = guardPattern(precision_, buffers_.size());

    cl::Buffer whole(context_, CL_MEM_READ_WRITE, padded + 2 * guard);
    queue_.enqueueFillBuffer(whole, pattern, 0, padded + 2 * guard);
    queue_.finish();
    const cl_buffer_region region{guard, bytes};
    cl::Buffer inner = whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
    buffers_.push_back({whole, inner, bytes, guard, pattern});
    return inner;
}

void GuardedBuffers::noteArgument(const cl::Buffer& buffer, const cl::Kernel& kernel, cl_uint index) {
    cl_mem whole = nullptr;
    if (buffer() != nullptr) {
        clGetMemObjectInfo(buffer(), CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), static_cast<void*>(&whole),
                           nullptr);
    }
    const auto found = std::ranges::find(buffers_, whole, [](const Guarded& one) { return one.whole(); });
    if (found != buffers_.end() && std::ranges::none_of(found->arguments, [&](const auto& known) {
            return known.first() == kernel();
        })) {
        found->arguments.emplace_back(kernel, index);
    }
}

void GuardedBuffers::rewind() {
    for (Guarded& buffer : buffers_) {
        if (!isSaved_) {
            buffer.saved.resize(buffer.bytes);
            queue_.enqueueReadBuffer(buffer.inner, CL_TRUE, 0, buffer.bytes, buffer.saved.data());
        }
        // Also after saving, so that the first execution finds the caches as the others do.
        if (!buffer.saved.empty()) {
            queue_.enqueueWriteBuffer(buffer.inner, CL_FALSE, 0, buffer.bytes, buffer.saved.data());
        } else if (const std::size_t words = buffer.bytes / sizeof(cl_ulong); words != 0) {
            // It is scratch that an execution has allocated.
            queue_.enqueueFillBuffer(buffer.inner, buffer.pattern, 0, words * sizeof(cl_ulong));
        }
    }
    queue_.finish();
    isSaved_ = true;
}

std::pair<std::string, std::size_t> GuardedBuffers::describe(const Guarded& buffer) const {
    // Drivers need keep the names only for the user's program, which is built with them.
    for (const auto& [kernel, index] : buffer.arguments) {
        if (const std::string name = argumentInfo(kernel, index, CL_KERNEL_ARG_NAME); !name.empty()) {
            return {name, elementBytesOf(argumentInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME), precision_)};
        }
    }
    return {buffer.arguments.empty() ? "a buffer"
                                     : fmt::format("argument {}", buffer.arguments[0].second + 1),
            bytesOf(precision_)};
}

std::optional<std::pair<std::size_t, std::size_t>>
GuardedBuffers::changedIn(const Guarded& buffer, std::size_t first, std::size_t count) const {
    std::optional<std::pair<std::size_t, std::size_t>> changed;
    std::vector<std::byte> content(count);
    if (count != 0) {
        queue_.enqueueReadBuffer(buffer.whole, CL_TRUE, first, count, content.data());
    }
    const auto pattern = std::bit_cast<std::array<std::byte, sizeof(cl_ulong)>>(buffer.pattern);
    const auto isIntact = [&](std::size_t at) { return content[at - first] == pattern[at % pattern.size()]; };
    // Where all of it repeats with the pattern's period, an intact first period stands for the rest.
    const std::size_t period = pattern.size();
    if (count > period && std::memcmp(content.data(), content.data() + period, count - period) == 0 &&
        std::ranges::all_of(std::views::iota(first, first + period), isIntact)) {
        return std::nullopt;
    }
    for (std::size_t at = first; at < first + count; ++at) {
        if (!isIntact(at)) {
            changed = {changed ? changed->first : at, at};
        }
    }
    return changed;
}

std::string GuardedBuffers::breach() const {
    for (const Guarded& buffer : buffers_) {
        const auto after = changedIn(buffer, buffer.guardBytes + buffer.bytes, buffer.guardBytes);
        const auto changed = after ? after : changedIn(buffer, 0, buffer.guardBytes);
        if (!changed) {
            continue;
        }
        const auto [name, element] = describe(buffer);
        const auto indexAt = [&buffer, size = element](std::size_t byte) {
            return static_cast<std::int64_t>(byte / size) -
                   static_cast<std::int64_t>(buffer.guardBytes / size);
        };
        return fmt::format("the kernel writes {} of {}: at {}, and {} has {} elements",
                           after ? "past the end" : "before the start", name,
                           indexRange(indexAt(changed->first), indexAt(changed->second)), name,
                           buffer.bytes / element);
    }
    return {};
}

} // namespace speedlab
