#pragma once

#include "core/result.h"

#include <nlohmann/json.hpp>

/// The core's values in the JSON that users see. The readers throw Json::exception or InputError.
namespace speedlab {

using Json = nlohmann::ordered_json;

Json toJson(const Value& value);
Json toJson(const Values& values);
Json toJson(const Parameter& parameter);
Json toJson(const VariantInfo& variant);
Json toJson(const DriverProblem& problem);
Json toJson(const Platform& platform);
Json toJson(const Device& device);
Json toJson(const Machine& machine);
Json toJson(const Result& result);

template <typename T>
Json toJson(const std::vector<T>& items) {
    Json array = Json::array();
    for (const T& item : items) {
        array.push_back(toJson(item));
    }
    return array;
}

template <typename T>
Json jsonOrNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Value valueFromJson(const Json& json);
Values valuesFromJson(const Json& json);
VariantInfo variantFromJson(const Json& json);
Device deviceFromJson(const Json& json);
Machine machineFromJson(const Json& json);
Result resultFromJson(const Json& json);

template <typename Reader>
auto listFromJson(const Json& array, const Reader& read) {
    std::vector<decltype(read(array))> items;
    for (const Json& item : array.get_ref<const Json::array_t&>()) {
        items.push_back(read(item));
    }
    return items;
}

/// Json::parse() and dump() are slow to compile, so all code shares the instances in these two.
Json parseJson(std::string_view text, const Json::parser_callback_t& watch = nullptr);
/// On one line, or indented. Bytes that are not UTF-8, as in some drivers' names, are replaced.
std::string dumped(const Json& json, int indent = -1);

} // namespace speedlab
