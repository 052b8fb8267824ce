#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace speedlab {

/// A parameter's setting, a figure of an answer, or a device's property.
using Value = std::variant<std::int64_t, double, bool, std::string, std::vector<std::int64_t>>;
using Values = std::map<std::string, Value, std::less<>>;

/// Numbers keep every digit.
std::string toText(const Value& value);

/// These throw std::out_of_range if the name is absent. numberOf also takes an integer.
double numberOf(const Values& values, const std::string& name);
std::int64_t integerOf(const Values& values, const std::string& name);
std::string textOf(const Values& values, const std::string& name);

} // namespace speedlab
