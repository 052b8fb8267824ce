#include "core/parameter.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace speedlab {

Parameter Parameter::number(std::string name, std::string summary, std::string defaultText, double minimum,
                            double maximum) {
    return {std::move(name), std::move(summary), Kind::Number, std::move(defaultText), minimum, maximum};
}

Parameter Parameter::integer(std::string name, std::string summary, std::string defaultText, double minimum,
                             double maximum) {
    return {std::move(name), std::move(summary), Kind::Integer, std::move(defaultText), minimum, maximum};
}

Parameter Parameter::choice(std::string name, std::string summary, std::vector<std::string> choices) {
    return {std::move(name), std::move(summary), Kind::Choice, choices.front(), 0, 0, std::move(choices)};
}

Parameter Parameter::tunable(std::string name, std::string summary, const std::vector<int>& candidates) {
    Parameter parameter = integer(std::move(name), std::move(summary), "", 1, 65536);
    for (const int candidate : candidates) {
        parameter.choices.push_back(std::to_string(candidate));
    }
    return parameter;
}

Parameter Parameter::ofGenerated(std::size_t operand) const {
    Parameter parameter = *this;
    parameter.untilFiles = operand + 1;
    return parameter;
}

Parameter Parameter::onlyWith(const std::string& other, const std::string& value) const {
    Parameter parameter = *this;
    parameter.condition = {other, value};
    return parameter;
}

Value Parameter::parse(std::string_view text) const {
    if (kind == Kind::Colour) {
        return toText(parseColour(text));
    }
    if (kind == Kind::Choice) {
        if (std::ranges::find(choices, text) == choices.end()) {
            throw InputError("{} cannot be '{}': choose from {}", name, text, joined(choices));
        }
        return std::string(text);
    }
    const bool whole = kind == Kind::Integer;
    const std::optional<double> value = parseNumber(text);
    if (!value || *value < minimum || *value > maximum || (whole && *value != std::floor(*value))) {
        throw InputError("{} cannot be '{}': it is a {} from {} to {}", name, text,
                         whole ? "whole number" : "number", minimum, maximum);
    }
    return whole ? Value(static_cast<std::int64_t>(*value)) : Value(*value);
}

Rgba parseColour(std::string_view text) {
    std::uint32_t argb = 0;
    const char* end = text.data() + text.size();
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9) ||
        std::from_chars(text.data() + 1, end, argb, 16).ptr != end) {
        throw InputError("'{}' is not a colour: write #AARRGGBB or #RRGGBB in hexadecimal", text);
    }
    const auto byte = [argb](int shift) { return static_cast<std::uint8_t>(argb >> shift); };
    return {byte(16), byte(8), byte(0), text.size() == 7 ? std::uint8_t{255} : byte(24)};
}

std::string toText(Rgba colour) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.a, colour.r, colour.g, colour.b);
}

} // namespace speedlab
