#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small string helpers. None depends on the locale.
namespace speedlab {

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
std::string capitalised(std::string_view text);
/// Keeps empty parts.
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// The whole of `text` as a finite number.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Three significant digits, never with an exponent between 0.001 and a million: "0.0123", "1230".
std::string formatFigure(double value);
/// "12.3 ms"
std::string formatSeconds(double seconds);
/// Takes billions a second, as results hold them, and a unit such as "FLOP/s" or "B/s": "63.0 TFLOP/s".
std::string formatRate(double billions, std::string_view unit);
/// "1.5 GiB"
std::string formatBytes(double bytes);

} // namespace speedlab
