#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fmt/ranges.h>

namespace speedlab {
namespace {

template <typename T>
std::optional<T> parseWhole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return value;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? std::string_view{}
                                           : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string capitalised(std::string_view text) {
    std::string capitals(text);
    for (char& letter : capitals) {
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return capitals;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::optional<double> parseNumber(std::string_view text) {
    const std::optional<double> value = parseWhole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

std::string formatFigure(double value) {
    const double magnitude = std::abs(value);
    if (!std::isfinite(value) || magnitude < 1e-3 || magnitude >= 1e6) {
        return fmt::format("{:.3g}", value);
    }
    // The factor carries 9.996 over to the digits of 10.0.
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(magnitude * 1.0005)));
    return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string formatSeconds(double seconds) {
    if (seconds == 0) {
        return "0 s";
    }
    constexpr std::array units{"s", "ms", "µs", "ns"};
    std::size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < units.size(); ++unit) {
        seconds *= 1000;
    }
    return formatFigure(seconds) + " " + units.at(unit);
}

std::string formatRate(double billions, std::string_view unit) {
    constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
    std::size_t prefix = 3;
    for (; billions >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) {
        billions /= 1000;
    }
    for (; billions > 0 && billions < 0.9995 && prefix > 0; --prefix) {
        billions *= 1000;
    }
    return fmt::format("{} {}{}", formatFigure(billions), prefixes.at(prefix), unit);
}

std::string formatBytes(double bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    const bool whole = bytes == std::floor(bytes);
    return fmt::format("{} {}", whole ? fmt::format("{:.0f}", bytes) : formatFigure(bytes), units.at(unit));
}

} // namespace speedlab
