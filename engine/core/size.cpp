#include "core/size.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace speedlab {
namespace {

std::uint64_t parseExtent(std::string_view part, std::string_view whole) {
    const std::optional<std::int64_t> extent = parseInteger(trimmed(part));
    if (!extent || *extent < 1) {
        throw InputError(
            "'{}' is not a size: write whole numbers from 1 up, as in 1000, 256x2048 or 64..4096", whole);
    }
    return static_cast<std::uint64_t>(*extent);
}

} // namespace

std::string toText(const Size& size) {
    return size.extents.empty() ? size.name : fmt::format("{}", fmt::join(size.extents, "x"));
}

Size parseSize(std::string_view text) {
    const std::string lower = lowered(text);
    if (lower.size() == 1 && lower[0] >= 'a' && lower[0] <= 'z') {
        return {{}, std::string(1, static_cast<char>(lower[0] - 'a' + 'A'))};
    }
    Size size;
    for (const std::string& part : split(lower, 'x')) {
        size.extents.push_back(parseExtent(part, text));
    }
    return size;
}

std::vector<ListedSize> parseSizeList(std::string_view text) {
    std::vector<ListedSize> sizes;
    const auto add = [&sizes](const Size& size, bool fromRange) {
        const auto known = std::ranges::find(sizes, size, &ListedSize::size);
        if (known == sizes.end()) {
            sizes.push_back({size, fromRange});
        } else {
            known->fromRange = known->fromRange && fromRange;
        }
    };
    for (const std::string& part : split(text, ',')) {
        const std::string_view item = trimmed(part);
        const std::size_t dots = item.find("..");
        if (dots == std::string_view::npos) {
            add(parseSize(item), false);
            continue;
        }
        const std::uint64_t first = parseExtent(item.substr(0, dots), item);
        const std::uint64_t last = parseExtent(item.substr(dots + 2), item);
        if (first > last) {
            throw InputError("the size range '{}' runs backwards", item);
        }
        for (std::uint64_t extent = first; extent <= last; extent *= 2) {
            add({{extent}}, true);
        }
    }
    return sizes;
}

} // namespace speedlab
