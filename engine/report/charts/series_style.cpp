#include "report/charts/series_style.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace speedlab {
namespace {

/// The colours come in three banks of eight. The host and the first OpenCL device share the first.
constexpr int bankSize = 8;
constexpr int bankCount = seriesColourCount / bankSize;
/// Those that no standard variant has.
constexpr std::array spareColours{3, 10, 11, 13, 14, 15, 5, 18, 19, 21, 22, 23};

/// The same in every build, unlike std::hash. Names that differ by a last digit get neighbouring numbers.
std::size_t lastingHashOf(const std::string& name) {
    std::size_t hash = 0;
    for (const char letter : name) {
        hash = (hash * 29 + static_cast<unsigned char>(letter)) % 1009;
    }
    return hash;
}

/// `id` is a device's, split at its colons. A partition has its device's.
int bankOf(const std::vector<std::string>& id) {
    const BackendInfo backend = backendNamed(id.front());
    if (!backend.runsKernels || id.size() < 2) {
        return backend.isHost ? 0 : bankCount - 1;
    }
    std::int64_t bank = 0;
    for (const std::string& number : split(id[1], '.')) {
        bank += std::max<std::int64_t>(parseInteger(number).value_or(1), 0) % bankCount;
    }
    return static_cast<int>(bank % bankCount);
}

/// All but the machine's name.
std::string likenessOf(const Result& row) {
    return joined({row.deviceName, row.series(), row.precision}, "\n");
}

int freeStyleAfter(int wanted, const std::set<int>& taken) {
    // A step that is prime to the count visits every colour, and first those of other banks.
    constexpr int step = 11;
    for (int tried = 1; tried < seriesColourCount; ++tried) {
        if (const int style = (wanted + step * tried) % seriesColourCount; !taken.contains(style)) {
            return style;
        }
    }
    return *taken.rbegin() + 1;
}

} // namespace

int seriesStyleOf(const Result& row) {
    const int bank = bankOf(split(row.device, ':'));
    switch (roleOf(row.variant)) {
    case Role::Serial:
        return bank * bankSize + 6;
    case Role::Threaded:
        return bank * bankSize + 2;
    case Role::Naive:
        return bank * bankSize + 4;
    case Role::Tuned:
        return bank * bankSize;
    case Role::Library:
        return bank * bankSize + (row.ranOnHost() ? 7 : 1);
    default:
        return spareColours.at((lastingHashOf(row.variant) + 4 * static_cast<std::size_t>(bank)) %
                               spareColours.size());
    }
}

std::vector<int> seriesStylesOf(const std::vector<const Result*>& firstRows) {
    std::vector<int> styles;
    std::set<int> taken;
    for (const Result* row : firstRows) {
        const int own = seriesStyleOf(*row);
        styles.push_back(taken.insert(own).second ? own : -1);
    }
    std::map<std::string, std::size_t> firstOfLikeness;
    for (std::size_t index = 0; index < styles.size(); ++index) {
        const Result& row = *firstRows[index];
        const std::size_t like = firstOfLikeness.try_emplace(likenessOf(row), index).first->second;
        if (styles[index] < 0) {
            int style = firstRows[like]->machine == row.machine ? freeStyleAfter(seriesStyleOf(row), taken)
                                                                : styles[like];
            while (!taken.insert(style).second) {
                style += seriesColourCount;
            }
            styles[index] = style;
        }
    }
    return styles;
}

} // namespace speedlab
