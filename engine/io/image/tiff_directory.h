#pragma once

#include "io/files/reading.h"

#include <optional>

namespace speedlab {

/// The tags of the first image of a TIFF file or an EXIF block. Throws an InputError where it is cut short.
class TiffDirectory {
public:
    explicit TiffDirectory(std::string_view bytes)
        : file_{bytes, bytes.starts_with("MM") ? std::endian::big : std::endian::little},
          start_(file_.number(4, 4)), count_(file_.number(start_, 2, what)) {}

    /// The values of a tag of whole numbers; none if it is absent.
    std::vector<std::uint32_t> values(std::uint32_t tag) const {
        const std::optional<std::size_t> entry = entryOf(tag);
        if (!entry) {
            return {};
        }
        constexpr std::uint32_t shortType = 3;
        const std::size_t bytes = file_.number(*entry + 2, 2, what) == shortType ? 2 : 4;
        const std::size_t count = file_.number(*entry + 4, 4, what);
        // Up to four bytes stand in the place of their offset.
        const std::size_t offset = count * bytes <= 4 ? *entry + 8 : file_.number(*entry + 8, 4, what);
        file_.part(offset, count * bytes, "a tag's values");
        std::vector<std::uint32_t> numbers(count);
        for (std::size_t index = 0; index < count; ++index) {
            numbers[index] = file_.number(offset + index * bytes, bytes);
        }
        return numbers;
    }

    std::optional<std::uint32_t> value(std::uint32_t tag) const {
        const std::vector<std::uint32_t> all = values(tag);
        return all.empty() ? std::nullopt : std::optional(all.front());
    }

    bool has(std::uint32_t tag) const { return entryOf(tag).has_value(); }
    bool hasSuccessor() const { return file_.number(entryAt(count_), 4, what) != 0; }
    std::size_t offset() const { return start_; }

private:
    static constexpr std::string_view what = "the directory";

    std::size_t entryAt(std::size_t index) const { return start_ + 2 + 12 * index; }

    std::optional<std::size_t> entryOf(std::uint32_t tag) const {
        for (std::size_t index = 0; index < count_; ++index) {
            if (file_.number(entryAt(index), 2, what) == tag) {
                return entryAt(index);
            }
        }
        return std::nullopt;
    }

    Bytes file_;
    std::size_t start_;
    std::size_t count_;
};

} // namespace speedlab
