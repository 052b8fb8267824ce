#pragma once

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/machine.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace speedlab {

/// As much of a file as is needed to tell its format and, as a rule, its size.
constexpr std::size_t fileStartBytes = 1 << 16;

/// Gathers what a file unpacks to, in memory and within the limit.
class Unpacked {
public:
    /// Sees the first fileStartBytes of a longer content, and may refuse it before the rest is unpacked.
    using StartCheck = std::function<void(std::string_view)>;

    explicit Unpacked(StartCheck checkStart = {}, std::uint64_t limit = machine::memoryBytes() / 2)
        : checkStart_(std::move(checkStart)), limit_(limit) {}

    /// Throws an InputError if `bytes` is over the limit.
    void requireRoomFor(std::uint64_t bytes) const {
        if (bytes > limit_) {
            throw InputError("the file unpacks to more than the limit of {}",
                             formatBytes(static_cast<double>(limit_)));
        }
    }

    /// Spares the string its regrowth. A damaged file may state any size, so a likely one is believed only.
    void expect(std::uint64_t statedBytes, std::uint64_t packedBytes) {
        constexpr std::uint64_t highestLikelyRatio = 32;
        content_.reserve(std::min({statedBytes, packedBytes * highestLikelyRatio, limit_}));
    }

    void append(std::string_view piece) {
        requireRoomFor(content_.size() + piece.size());
        content_ += piece;
        if (checkStart_ && content_.size() >= fileStartBytes) {
            std::exchange(checkStart_, {})(std::string_view(content_).substr(0, fileStartBytes));
        }
    }

    std::string take() { return std::move(content_); }

private:
    StartCheck checkStart_;
    std::uint64_t limit_;
    std::string content_;
};

} // namespace speedlab
