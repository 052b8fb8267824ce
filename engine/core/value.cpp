#include "core/value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace speedlab {

std::string toText(const Value& value) {
    return std::visit(
        []<typename T>(const T& held) {
            if constexpr (std::is_same_v<T, std::vector<std::int64_t>>) {
                return fmt::format("{}", fmt::join(held, " x "));
            } else {
                return fmt::format("{}", held);
            }
        },
        value);
}

double numberOf(const Values& values, const std::string& name) {
    const Value& value = values.at(name);
    const auto* integer = std::get_if<std::int64_t>(&value);
    return integer != nullptr ? static_cast<double>(*integer) : std::get<double>(value);
}

std::int64_t integerOf(const Values& values, const std::string& name) {
    return std::get<std::int64_t>(values.at(name));
}

std::string textOf(const Values& values, const std::string& name) {
    return toText(values.at(name));
}

} // namespace speedlab
