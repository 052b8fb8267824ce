#pragma once

#include "backends/opencl/driver/traits.h"

#include <optional>
#include <vector>

namespace speedlab {

/// The buffers of a job whose kernel is not trusted. Each lies between two guard bands, which show a stray
/// write on any device, and can be rewound, so that no execution profits from an earlier one.
class GuardedBuffers {
public:
    GuardedBuffers(cl::Context context, cl::CommandQueue queue, const Traits& traits, Precision precision);

    /// Filled like its guard bands.
    cl::Buffer allocate(std::size_t bytes);
    /// Remembers that a kernel takes the buffer, or a band of it, so that a breach can name the argument.
    void noteArgument(const cl::Buffer& buffer, const cl::Kernel& kernel, cl_uint index);

    /// The first call saves every buffer's content, and the later ones put it back.
    void rewind();
    /// Names the first buffer that was written outside its bounds, and the indices. Empty if there is none.
    std::string breach() const;

private:
    struct Guarded { // NOLINT(bugprone-exception-escape): Khronos's handles throw if a move cannot release
                     // one.
        cl::Buffer whole;
        cl::Buffer inner;
        std::size_t bytes;
        std::size_t guardBytes;
        cl_ulong pattern;
        std::vector<std::pair<cl::Kernel, cl_uint>> arguments{};
        std::vector<std::byte> saved{};
    };

    /// An argument's name, and the bytes of one of its elements.
    std::pair<std::string, std::size_t> describe(const Guarded& buffer) const;
    /// The first and the last of those bytes of `whole` that have lost the pattern.
    std::optional<std::pair<std::size_t, std::size_t>> changedIn(const Guarded& buffer, std::size_t first,
                                                                 std::size_t count) const;

    cl::Context context_;
    cl::CommandQueue queue_;
    std::size_t alignment_;
    std::uint64_t largestBuffer_;
    Precision precision_;
    std::vector<Guarded> buffers_;
    bool isSaved_ = false;
};

} // namespace speedlab
