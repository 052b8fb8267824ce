#include "core/messages/json.h"

#include "core/base/enum_table.h"
#include "core/base/errors.h"
#include "core/messages/result_fields.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace speedlab {
namespace {

constexpr EnumTable<Parameter::Kind, 4> parameterKinds{{{{Parameter::Kind::Number, "number"},
                                                         {Parameter::Kind::Integer, "integer"},
                                                         {Parameter::Kind::Choice, "choice"},
                                                         {Parameter::Kind::Colour, "colour"}}}};

Json fieldToJson(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}
Json fieldToJson(Status status) {
    return toText(status);
}
Json fieldToJson(const Values& values) {
    return toJson(values);
}
Json fieldToJson(const std::vector<double>& numbers) {
    return numbers.empty() ? Json() : Json(numbers);
}
Json fieldToJson(const std::vector<std::string>& sentences) {
    return sentences;
}

template <typename T>
Json fieldToJson(const std::optional<T>& figure) {
    return jsonOrNull(figure);
}

/// The library would cast any number, which is undefined for one out of range.
template <typename T>
T wholeFromJson(const Json& json) {
    const auto number = json.get<double>();
    if (json.is_number_float() && (number != std::floor(number) || number < 0 || number >= 0x1p63)) {
        throw InputError("{} stands where a whole number should", number);
    }
    return json.get<T>();
}

void readField(const Json& json, std::string& text) {
    json.get_to(text);
}
void readField(const Json& json, std::vector<std::string>& sentences) {
    json.get_to(sentences);
}

void readField(const Json& json, Status& status) {
    status = parseStatus(json.get<std::string>());
}
void readField(const Json& json, Values& values) {
    values = valuesFromJson(json);
}
void readField(const Json& json, std::vector<double>& numbers) {
    // JSON has no infinity or NaN, which a diverging solver's history may hold: they were written as null.
    numbers =
        listFromJson(json, [](const Json& number) { return number.is_null() ? NAN : number.get<double>(); });
}
template <typename T>
void readField(const Json& json, std::optional<T>& figure) {
    if constexpr (std::is_same_v<T, std::size_t>) {
        figure = wholeFromJson<T>(json);
    } else {
        figure = json.get<T>();
    }
}

Json propertiesToJson(const std::vector<Property>& properties) {
    Json object = Json::object();
    for (const Property& property : properties) {
        object[property.name] = toJson(property.value);
    }
    return object;
}

Parameter parameterFromJson(const Json& json) {
    return {.name = json.at("name"),
            .summary = json.at("summary"),
            .kind = parameterKinds.find(json.at("kind").get<std::string>()).value(),
            .defaultText = json.at("default").is_null() ? "" : json.at("default").get<std::string>(),
            .minimum = json.value("minimum", 0.0),
            .maximum = json.value("maximum", 0.0),
            .choices = json.value("choices", std::vector<std::string>{})};
}

} // namespace

Json toJson(const Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json toJson(const Values& values) {
    Json object = Json::object();
    for (const auto& [name, value] : values) {
        object[name] = toJson(value);
    }
    return object;
}

Json toJson(const Parameter& parameter) {
    Json json{{"name", parameter.name},
              {"summary", parameter.summary},
              {"kind", parameterKinds.nameOf(parameter.kind)},
              {"default", fieldToJson(parameter.defaultText)}};
    if (!parameter.choices.empty()) {
        json["choices"] = parameter.choices;
    }
    if (parameter.kind == Parameter::Kind::Number || parameter.kind == Parameter::Kind::Integer) {
        json["minimum"] = parameter.minimum;
        json["maximum"] = parameter.maximum;
    }
    return json;
}

Json toJson(const VariantInfo& variant) {
    return {{"backend", variant.backend},
            {"algorithm", variant.algorithm},
            {"name", variant.name},
            {"summary", variant.summary},
            {"kernels", variant.kernelFiles},
            {"parameters", toJson(variant.parameters)},
            {"opaque_only", variant.opaqueOnly},
            {"splittable", variant.isSplittable},
            {"unavailable", fieldToJson(variant.unavailable)}};
}

Json toJson(const DriverProblem& problem) {
    return {{"source", problem.source}, {"message", problem.message}};
}

Json toJson(const Platform& platform) {
    return {{"id", platform.id},
            {"name", platform.name},
            {"source", platform.source},
            {"properties", propertiesToJson(platform.properties)}};
}

Json toJson(const Device& device) {
    return {{"id", device.id},
            {"name", device.name},
            {"backend", device.backend},
            {"platform", device.platform},
            {"type", device.type},
            {"driver", device.driver},
            {"f64", device.hasF64},
            {"cache_bytes", device.cacheBytes},
            {"board", fieldToJson(device.board)},
            {"properties", propertiesToJson(device.properties)},
            {"label", fieldToJson(device.label)}};
}

Json toJson(const Machine& machine) {
    return {{"label", machine.label},
            {"cpu", machine.cpu},
            {"memory_bytes", machine.memoryBytes},
            {"system", machine.system},
            {"date", machine.date}};
}

Json toJson(const Result& result) {
    Json json = Json::object();
    forEachField(result, [&json](const char* name, const auto& field) { json[name] = fieldToJson(field); });
    return json;
}

Value valueFromJson(const Json& json) {
    if (json.is_number_integer()) {
        return json.get<std::int64_t>();
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (json.is_array()) {
        return listFromJson(json, wholeFromJson<std::int64_t>);
    }
    return json.is_null() ? NAN : json.get<double>();
}

Values valuesFromJson(const Json& json) {
    Values values;
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
        values[name] = valueFromJson(value);
    }
    return values;
}

VariantInfo variantFromJson(const Json& json) {
    const Json& unavailable = json.at("unavailable");
    return {.backend = json.at("backend"),
            .algorithm = json.at("algorithm"),
            .name = json.at("name"),
            .summary = json.at("summary"),
            .kernelFiles = json.at("kernels"),
            .parameters = listFromJson(json.at("parameters"), parameterFromJson),
            .opaqueOnly = json.at("opaque_only"),
            .isSplittable = json.at("splittable"),
            .unavailable = unavailable.is_null() ? "" : unavailable.get<std::string>()};
}

Device deviceFromJson(const Json& json) {
    Device device{.id = json.at("id"),
                  .name = json.value("name", ""),
                  .backend = json.value("backend", ""),
                  .platform = json.value("platform", ""),
                  .type = json.value("type", ""),
                  .driver = json.value("driver", ""),
                  .hasF64 = json.value("f64", true),
                  .cacheBytes = wholeFromJson<std::uint64_t>(json.value("cache_bytes", Json(0)))};
    if (const Json board = json.value("board", Json()); !board.is_null()) {
        board.get_to(device.board);
    }
    if (const Json label = json.value("label", Json()); !label.is_null()) {
        label.get_to(device.label);
    }
    const Json properties = json.value("properties", Json::object());
    for (const auto& [name, value] : properties.get_ref<const Json::object_t&>()) {
        device.properties.push_back({name, valueFromJson(value)});
    }
    return device;
}

Machine machineFromJson(const Json& json) {
    return {json.value("label", ""), json.value("cpu", ""),
            wholeFromJson<std::uint64_t>(json.value("memory_bytes", Json(0))), json.value("system", ""),
            json.value("date", "")};
}

Result resultFromJson(const Json& json) {
    Result result;
    forEachField(result, [&json](const char* name, auto& field) {
        const auto found = json.find(name);
        try {
            if (found != json.end() && !found->is_null()) {
                readField(*found, field);
            }
        } catch (const Json::exception&) {
            throw InputError("the field '{}' holds the wrong kind of value ({})", name, found->type_name());
        }
    });
    return result;
}

Json parseJson(std::string_view text, const Json::parser_callback_t& watch) {
    return Json::parse(text, watch);
}

std::string dumped(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace speedlab
