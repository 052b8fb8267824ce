#pragma once

#include "core/base/errors.h"

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// What the readers of all formats share. Their errors give the place and the cause; loadFile adds the file.
namespace speedlab {

/// A reader's line to the user.
struct Reading {
    /// Is told the fraction read so far. It may throw Cancelled.
    std::function<void(double)> progress = [](double) {};
    std::vector<std::string> notes{};

    /// Cheap enough to call for every row.
    void reach(std::size_t done, std::size_t total) {
        constexpr double step = 0.01;
        if (const double share = static_cast<double>(done) / static_cast<double>(total);
            share >= reported_ + step) {
            reported_ = share;
            progress(share);
        }
    }

private:
    double reported_ = 0;
};

/// Runs `action`, and puts `place` before the text of an InputError that it throws.
template <typename Action>
decltype(auto) naming(std::string_view place, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

/// The unsigned number in up to 8 bytes.
inline std::uint64_t unsignedFrom(std::string_view bytes, std::endian order) {
    const std::size_t count = bytes.size();
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < count; ++index) {
        value = value << 8 |
                static_cast<std::uint8_t>(bytes[order == std::endian::big ? index : count - 1 - index]);
    }
    return value;
}

/// A binary file, read with its end in mind.
struct Bytes {
    std::string_view all;
    std::endian order = std::endian::little;

    /// Throws an InputError that names `what` if the file ends too soon.
    std::string_view part(std::uint64_t offset, std::uint64_t count, std::string_view what) const {
        if (offset > all.size() || count > all.size() - offset) {
            throw InputError("offset {}: the file is cut short: {} should reach to offset {}", all.size(),
                             what, offset + count);
        }
        return all.substr(offset, count);
    }

    /// Of up to 4 bytes.
    std::uint32_t number(std::uint64_t offset, std::size_t count,
                         std::string_view what = "the header") const {
        return static_cast<std::uint32_t>(unsignedFrom(part(offset, count, what), order));
    }
};

} // namespace speedlab
