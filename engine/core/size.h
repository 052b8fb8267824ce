#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// The size of a point: one to three extents ("1000", "256x2048"), or the name of a class ("A").
struct Size {
    std::vector<std::uint64_t> extents;
    std::string name{};

    /// A single number stands for every extent.
    std::uint64_t operator[](std::size_t axis) const { return extents.at(extents.size() == 1 ? 0 : axis); }
    bool operator==(const Size&) const = default;
};

std::string toText(const Size& size);
/// Throws InputError.
Size parseSize(std::string_view text);

struct ListedSize {
    Size size;
    /// A size from a range may be left out for being slow; one named by itself is always run.
    bool fromRange = false;
};

/// Sizes and doubling ranges joined by commas: "100,64..4096,256x2048". Throws InputError.
std::vector<ListedSize> parseSizeList(std::string_view text);

} // namespace speedlab
